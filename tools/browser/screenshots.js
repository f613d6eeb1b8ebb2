// Takes the pictures of the README and the manual, into the folder that it is given: node screenshots.js docs
import { join } from 'node:path';

import { Sandbox, launch, newPage, pin, settled, turn } from './harness.js';

const folder = process.argv[2];
const [browser, sandbox] = [await launch(), new Sandbox({ jobs: 'scenarios/jobs', 'jobs/level': 'crates/cli/templates/dungeon' })];
sandbox.write('jobs/opener.ron', sandbox.read('jobs/opener.ron').replace('"party.dps.start": 5', '"party.dps.start": 0'));
const workbench = await sandbox.open('jobs');

const { page: light } = await newPage(browser, { viewport: { width: 1440, height: 960 } });
await light.goto(`${workbench.address}#file=jobs/opener.ron`);
await settled(light);
await pin(light, 'crypt:threat/boss.switch.ranged_ratio');
await turn(light, 'party.dps.start', '1.5');
await settled(light);
await light.getByText('first failure').click();
await light.locator('.explanation .rows').waitFor();
await light.locator('#scenarios .unknown').first().waitFor({ state: 'detached' });
await light.locator('#work').evaluate((work) => work.scrollTo(0, 0));
await light.mouse.move(0, 0);
await light.screenshot({ path: join(folder, 'workbench.png') });

const { page: dark } = await newPage(browser, { colorScheme: 'dark', viewport: { width: 1440, height: 1100 } });
await dark.goto(`${workbench.address}#file=jobs/level/dungeon.ron&at=52`);
await settled(dark);
await turn(dark, 'demo:director/pace.intensity.peak_threshold', '7000');
await settled(dark);
await dark.locator('#scenarios .unknown').first().waitFor({ state: 'detached' });
await dark.screenshot({ path: join(folder, 'workbench_dark.png') });

await Promise.all([browser.close(), workbench.stop()]);
sandbox.remove();

// The replay of a report, in a browser.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { Sandbox, back, launch, newPage } from './harness.js';

const ABOUT = '</script><b>not bold</b>';
const sandbox = new Sandbox({ jobs: 'scenarios/jobs', encounters: 'scenarios/encounters', bench: 'tools/bench' });
sandbox.write('s.ron', `Scenario(
    about: "${ABOUT}",
    length: 8,
    party: {"tank": (pos: (1, 0)), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "aggro:threat/standard", moves: Stay)},
    script: [(name: "bolt", at: 2, who: "mage", on: "ogre", damage: 50), (at: 4, who: "tank", on: "ogre", taunt: 2)],
    expect: [(name: "<i>holds</i>", never: "ogre.target == mage")],
)`);

let browser;
before(async () => (browser = await launch()));
after(async () => {
  await browser?.close();
  sandbox.remove();
});

/** Shows `look` the command's page, which must log no error. */
async function withReport(command, look) {
  const { status, stderr } = sandbox.aggro([...command.split(' '), '--report', '--out', 'out']);
  assert.ok(status < 2, stderr);
  const { page, faults } = await newPage(browser);
  await page.goto(pathToFileURL(join(sandbox.path, 'out', 'report.html')).href);
  await look(page);
  await page.context().close();
  assert.deepEqual(faults, []);
}

const text = (page, selector) => page.locator(selector).first().innerText();
const onTheMap = (page) => page.locator('.map canvas').getAttribute('aria-label');

test('a click on the first failure shows that run, creature and tick', () =>
  withReport('run jobs/opener.ron --runs 40 --set party.dps.start=1.5', async (page) => {
    assert.equal(await text(page, '.showing'), 'Run 0 of base');
    await page.getByText('first failure: run 2 at 7.50 s').first().click();
    assert.deepEqual([await text(page, '.showing'), await text(page, '.clock')], ['Run 2 of base', '7.50 s']);
    assert.match(await onTheMap(page), /ogre.*on mage#2/);
    assert.match(await text(page, '.explanation'), /ogre attacks mage#2, who took it from tank/);
    await back(page);
    await page.locator('.showing', { hasText: 'Run 0' }).waitFor();
  }));

test('the view outlasts leaving, Back and a reload', () =>
  withReport('run jobs/kite.ron --runs 2', async (page) => {
    await page.locator('select.variant').selectOption('pillar');
    await page.locator('.scrub').fill('100');
    await page.waitForFunction(() => location.hash.includes('at=5.00'));
    const seen = await onTheMap(page);
    await page.locator('nav a').last().click();
    await page.goto('about:blank');
    for (const comeBack of [() => back(page), () => page.reload()]) {
      await comeBack();
      await page.locator('.showing', { hasText: 'Run' }).waitFor();
      assert.equal(await page.locator('select.variant').inputValue(), 'pillar');
      assert.deepEqual([await text(page, '.showing'), await onTheMap(page)], ['Run 0 of pillar', seen]);
    }
  }));

test('at each turning point of a dungeon the map has the new target, and each creature can be chosen', () =>
  withReport('run bench/dungeon.ron --runs 1', async (page) => {
    assert.match(await text(page, '.thinned'), /the map has a frame every/);
    const { turns, wrong, kinds } = await page.evaluate(async () => {
      const { actorsAt } = await import('aggro/frames.js');
      const replay = JSON.parse(document.querySelector('script.data').textContent);
      const offered = [...document.querySelectorAll('select.who option')].map((it) => it.value);
      const turns = replay.moments.filter((it) => ['pull', 'switch', 'taunt'].includes(it.kind));
      const isLast = (turn) => !replay.moments.some((it, at) => at > replay.moments.indexOf(turn) && it.tick === turn.tick && it.who === turn.who);
      const wrong = turns.filter(isLast).filter(({ tick, who, label }) => {
        const target = [...actorsAt(replay, tick).values()].find((it) => it.name === who)?.target;
        return replay.members[target]?.name !== label.match(/(?:by|→|to) (\S+)/)[1];
      });
      const lacking = replay.moments.filter((it) => it.who && !offered.includes(it.who));
      return { turns: turns.length, wrong: [...wrong, ...lacking], kinds: [...new Set(replay.moments.map((it) => it.kind))] };
    });
    assert.deepEqual(wrong, []);
    assert.ok(turns > 100 && ['spawn', 'down', 'phase'].every((kind) => kinds.includes(kind)), `${turns} ${kinds}`);
  }));

test('an explanation goes when the replay moves on, and the keyboard steps through the turning points', () =>
  withReport('run s.ron', async (page) => {
    await page.locator('.moment').first().focus();
    await page.keyboard.press('ArrowDown');
    assert.match(await text(page, '.explanation'), /ogre attacks mage/);
    await page.locator('.scrub').press('ArrowRight');
    assert.equal(await text(page, '.clock'), '2.05 s');
    assert.doesNotMatch(await text(page, '.explanation'), /attacks/);
  }));

test('during a taunt the chart has no thresholds, and says why', () =>
  withReport('run s.ron', async (page) => {
    await page.locator('.moment.taunt').click();
    assert.equal(await text(page, '.threat .current'), 'tank, taunted');
    assert.match(await text(page, '.threat .legend'), /melee ×1.1 –/);
    assert.match(await text(page, '.threat > .note'), /a taunt or a fixation decides/);
  }));

test('the map names whoever is pointed at, chooses on a click, and zooms', () =>
  withReport('run s.ron', async (page) => {
    const map = page.locator('.map canvas');
    const { width, height } = await map.boundingBox();
    // The mage stands at x = 20, in a view from -3 to 23.
    const position = { x: (width * 23) / 26, y: height / 2 };
    await map.hover({ position });
    assert.equal(await text(page, '.tooltip'), 'mage, on ogre');
    await map.click({ position });
    assert.equal(await page.locator('select.who').inputValue(), 'mage');
    const namesMageAfter = async (button) => {
      await page.locator(button).click();
      await map.hover({ position });
      return page.locator('.map').getByText('mage, on ogre').isVisible();
    };
    assert.deepEqual([await namesMageAfter('.zoom-in'), await namesMageAfter('.zoom-fit')], [false, true]);
  }));

test('a drag zooms the chart', () =>
  withReport('run s.ron', async (page) => {
    const over = page.locator('.threat .u-over');
    await over.hover({ position: { x: 50, y: 50 } });
    await page.mouse.down();
    const { x, y } = await over.boundingBox();
    await page.mouse.move(x + 250, y + 50, { steps: 4 });
    await page.mouse.up();
    await page.getByRole('button', { name: 'Show all' }).click();
    assert.equal(await page.getByRole('button', { name: 'Show all' }).count(), 0);
  }));

test('markup in a scenario stays text', () =>
  withReport('run s.ron', async (page) => {
    assert.equal(await text(page, 'header .about'), ABOUT);
    assert.match(await text(page, '.moment.failure'), /<i>holds<\/i>/);
    assert.equal(await page.locator(':is(b, i)', { hasText: /not bold|holds/ }).count(), 0);
  }));

test('a creature without threat has a strip and no empty chart', () =>
  withReport('run s.ron --set creatures.ogre.profile=None', async (page) => {
    assert.match(await text(page, '.threat h3'), /^Target of ogre/);
    assert.ok((await page.locator('.threat .chart').boundingBox()).height < 100);
  }));

test("a diff's first difference leads to the replay of the changed side", () =>
  withReport('diff s.ron --with-set script.bolt.at=1', async (page) => {
    await page.locator('a.to-replay').first().click();
    assert.deepEqual([await text(page, '.showing'), await text(page, '.clock')], ['Run 0 of s.ron, after', '1.00 s']);
  }));

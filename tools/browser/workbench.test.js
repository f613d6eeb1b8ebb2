// The workbench, in a browser. What it refuses over HTTP is tested in crates/cli/tests/commands/workbench.rs.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, test } from 'node:test';

import { Sandbox, launch, newPage, pin, settled, turn } from './harness.js';

const START = 'party.dps.start';
const DATA = { data: 'scenarios/jobs/data' };
const OPENER = { ...DATA, 'opener.ron': 'scenarios/jobs/opener.ron' };

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

/** Opens the workbench on a folder with these files. Its opener has 200 runs, and damage dealers who do not wait. */
function withWorkbench(copies, look) {
  return async () => {
    const sandbox = new Sandbox(copies);
    const edit = (from, to, file = 'opener.ron') => {
      assert.ok(sandbox.read(file).includes(from), from);
      sandbox.write(file, sandbox.read(file).replace(from, to));
    };
    if (copies['opener.ron']) [['start": 5', 'start": 0'], ['runs: 2000', 'runs: 200']].forEach((change) => edit(...change));
    const { page, faults } = await newPage(browser);
    const workbench = await sandbox.open();
    try {
      await page.goto(workbench.address + (copies['opener.ron'] ? '#file=opener.ron' : ''));
      if (Object.keys(copies).length) await settled(page);
      await look({ page, sandbox, workbench, edit });
      assert.deepEqual(faults.filter((fault) => !/net::ERR_/.test(fault)), []);
    } finally {
      await page.context().close();
      await workbench.stop();
      sandbox.remove();
    }
  };
}

const text = (page, selector) => page.locator(selector).first().innerText();
const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
const box = (page) => page.locator(`.knob[data-path="${START}"] input[type="text"]`);

test('a newcomer sees what fails and why, takes a suggestion, and saves it', withWorkbench(OPENER, async ({ page, sandbox }) => {
  await see(page, '.headline', '1 of 2 expectations fails');
  await page.getByText('first failure').click();
  await see(page, '.explanation .rows', /ogre attacks (mage|rogue)/);
  await press(page, 'Suggest a fix');
  await page.locator('.item', { hasText: START }).click();
  await see(page, '[data-batch="whole"] .headline', 'Every expectation is met');
  const [value, unsaved] = [await box(page).inputValue(), sandbox.read('opener.ron')];
  await press(page, 'Save…');
  await see(page, '.diff .added', `"${START}": ${value}`);
  assert.equal(sandbox.read('opener.ron'), unsaved);
  await press(page, 'Write the files');
  await see(page, 'dialog', 'MENDED no_rip');
  assert.equal(sandbox.read('opener.ron'), unsaved.replace('start": 0', `start": ${value}`));
  await press(page, 'Close');
  await see(page, '#scenarios .passed', '✓');
  assert.ok(await page.locator('#save').isDisabled());
  assert.deepEqual(readdirSync(sandbox.path).sort(), ['data', 'opener.ron']);
}));

test("its figures are the command line's, and so is its explanation", withWorkbench(OPENER, async ({ page, sandbox }) => {
  await turn(page, START, '1.5');
  await page.locator('#runs').fill('120');
  await page.locator('#runs').press('Enter');
  await settled(page);
  const command = await text(page, '#played .paste');
  assert.equal(command, `aggro run opener.ron --set ${START}=1.5 --variant base --runs 120`);
  const { stdout } = sandbox.aggro(command.split(' ').slice(1));
  const rates = [...stdout.matchAll(/held in .*/g)].map(([rate]) => rate);
  assert.deepEqual(await page.locator('.verdict .note').allInnerTexts(), rates);
  assert.equal(await text(page, '[data-name="least_lead"] .cell:last-child .value'), stdout.match(/least_lead +mean (.*?\))/)[1]);
  const saved = sandbox.aggro(['run', 'opener.ron', '--runs', '120']).stdout.match(/held in (.*? %)/)[1];
  assert.equal((await text(page, '.verdict .before')).trim(), `${saved} →`);

  await page.locator('.scrub').fill('123');
  await page.locator('select.who').selectOption('healer');
  await see(page, '.explanation .rows', 'healer');
  const explained = sandbox.aggro(['explain', 'opener.ron', '--set', `${START}=1.5`, '--at', '6.15', '--actor', 'healer']).stdout;
  const words = (lines) => lines.trim().split(/\s+/).join(' ');
  assert.equal(words(await text(page, '.explanation .rows')), words(explained.replace(/.*\n/, '')));
}));

test('the safe range ends where `aggro run` starts to pass', withWorkbench(OPENER, async ({ page, sandbox }) => {
  await see(page, '.safe', 'met:');
  const edge = Number((await text(page, '.safe')).match(/met: ([\d.]+)/)[1]);
  const statusAt = (value) => sandbox.aggro(['run', 'opener.ron', '--set', `${START}=${value.toFixed(2)}`]).status;
  assert.deepEqual([statusAt(edge - 0.05), statusAt(edge)], [1, 0]);
  await turn(page, 'crypt:threat/boss.switch.ranged_ratio', '2.5');
  await see(page, '.safe', 'met:');
  await page.waitForFunction((before) => Number(document.querySelector('.safe').textContent.match(/met: ([\d.]+)/)?.[1]) < before, edge);
}));

test('a figure is hidden from the moment that its value changes', withWorkbench(OPENER, async ({ page }) => {
  const stillShown = await page.locator('.knob input[type="range"]').evaluate((slider) => {
    slider.value = '3';
    slider.dispatchEvent(new Event('input'));
    const figures = document.querySelectorAll('.verdict .rate, .verdict .mark, .verdict .note, .status .headline, #measures .value, #bands svg, .paste');
    return [...figures].filter((it) => it.checkVisibility({ visibilityProperty: true })).map((it) => it.textContent);
  });
  assert.deepEqual(stillShown, []);
  await settled(page);
  assert.equal(await text(page, '.showing'), `Run 0 of base, with ${START} = 3`);
}));

test('a value that cannot be is refused at its knob', withWorkbench(OPENER, async ({ page }) => {
  await turn(page, START, '2');
  for (const [value, why] of [['-1', 'at least 0. It stays at 2.'], ['1,5', 'without a comma']]) {
    await turn(page, START, value);
    await see(page, '.knob .error', why);
  }
  await turn(page, 'party.mage.count', '2.5');
  await see(page, '.knob[data-path="party.mage.count"] .error', /Refused: .*whole/);
  await settled(page);
  assert.equal(await text(page, '.showing'), `Run 0 of base, with ${START} = 2`);
}));

test('knobs outlast a reload and an edit, and an error lies over the last good result', withWorkbench(OPENER, async ({ page, edit }) => {
  await turn(page, START, '3.5');
  await page.reload();
  await see(page, '.showing', `${START} = 3.5`);
  edit('runs: 200', 'runs: 50');
  await see(page, '[data-batch="whole"] .count', '50 runs');
  edit('length: 30', 'lenght: 30');
  await see(page, '#fault .source', 'lenght: 30');
  assert.match(await text(page, '.verdict'), /of 50 runs/);
  edit('lenght: 30', 'length: 30');
  await page.locator('#fault').waitFor({ state: 'hidden' });
  edit('(id: "crypt:ogre"', '(id: "crypt:orge"', 'data/archetypes/creatures.ron');
  await see(page, '#fault', 'crypt:ogre');
  assert.equal(await box(page).inputValue(), '3.5');
}));

test('a file that changed after the diff is not overwritten', withWorkbench(OPENER, async ({ page, sandbox, edit }) => {
  await turn(page, START, '3');
  await press(page, 'Save…');
  await see(page, '.diff .added', START);
  edit('Scenario(', '// Mine.\nScenario(');
  const edited = sandbox.read('opener.ron');
  await press(page, 'Write the files');
  await see(page, 'dialog', 'nothing was saved');
  assert.equal(sandbox.read('opener.ron'), edited);
}));

test('a save to shared data tells of the other scenarios', withWorkbench({ ...OPENER, 'kite.ron': 'scenarios/jobs/kite.ron' }, async ({ page }) => {
  await turn(page, 'crypt:threat/boss.leash.max_secs_unreachable', '600');
  await press(page, 'Save…');
  await see(page, 'dialog h3', 'crypt.ron');
  await press(page, 'Write the files');
  await see(page, 'dialog li', /kite.ron \(ledge\).*BROKE.*Its snapshot changes/);
  await see(page, 'dialog code', /^aggro test \S*kite.ron --accept$/);
}));

test('Probe can be stopped, and a click replays an exploit that a knob then closes', withWorkbench({ 'lake.ron': 'scenarios/jobs/lake.ron' }, async ({ page }) => {
  await press(page, 'Probe');
  await see(page, '#search', 'percent of the search');
  await press(page, 'Stop');
  assert.ok(await page.locator('#search').isHidden());
  await press(page, 'Probe');
  await page.locator('.item', { hasText: 'free-kill' }).first().click();
  await see(page, '[data-batch="whole"] .verdict.failed', 'no_free_kill');
  await see(page, '.moment', 'boss is downed by archer');
  await turn(page, 'creatures.boss.speed', '6');
  await see(page, '[data-batch="whole"] .headline', 'Every expectation is met');
  await press(page, 'Back to honest play');
  await see(page, '.verdict', 'boss_wins');
}));

test('a warning gives no command for an exploit, which is in no file', withWorkbench({ 'lake.ron': 'scenarios/jobs/lake.ron' }, async ({ page, edit }) => {
  const warnings = () => page.locator('#warnings').textContent();
  edit('creatures: {', 'creatures: {"frog": (profile: "aggro:threat/standard", pos: (20, 2), health: 1), ', 'lake.ron');
  edit('stop_when:', 'script: [(at: 0, on: "frog", damage: 1), (at: 1, who: "frog", on: "archer", damage: 1)], stop_when:', 'lake.ron');
  await page.waitForFunction(() => document.querySelector('#warnings')?.textContent?.includes('skipped-line'));
  assert.match(await warnings(), /To see it: aggro explain/);
  await press(page, 'Probe');
  await page.locator('.item', { hasText: 'free-kill' }).first().click();
  await see(page, '[data-batch="whole"] .verdict.failed', 'no_free_kill');
  assert.match(await warnings(), /a skipped line is not tried again/);
  assert.doesNotMatch(await page.locator('body').textContent(), /aggro explain|aggro-probe/);
}));

test('two tabs keep their own values, and each follows what the other saves', withWorkbench(OPENER, async ({ page }) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other);
  await Promise.all([turn(page, START, '1'), turn(other, START, '4')]);
  await Promise.all([see(page, '[data-batch="whole"] .headline', 'fails'), see(other, '[data-batch="whole"] .headline', 'is met')]);
  await press(other, 'Save…');
  await press(other, 'Write the files');
  await see(page, '.knob .saved', '4 →');
  assert.equal(await box(page).inputValue(), '1');
}));

test('it says when the program has stopped', withWorkbench(OPENER, async ({ page, workbench }) => {
  assert.equal(await workbench.stop(), 130);
  await see(page, '#stopped', 'The program has stopped');
}));

test('an empty folder offers the starters', withWorkbench({}, async ({ page, sandbox }) => {
  await page.getByRole('button', { name: /^dungeon/i }).click();
  await settled(page);
  assert.match(await text(page, '#bands'), /Highest intensity of crypt/);
  assert.match(sandbox.read('dungeon/dungeon.ron'), /Scenario/);
}));

test("text from users' files stays text, and the page fits a phone", withWorkbench(OPENER, async ({ page, sandbox, edit }) => {
  const markup = '<img src=x onerror=alert(1)>';
  edit('How long', markup);
  edit('"no_rip"', `"${markup}"`);
  edit('start": 0},', `start": 0}, // ${markup}`);
  sandbox.write(`${markup}.ron`, `Scenario(${markup})`);
  await see(page, '.verdict', markup);
  await (await pin(page, START)).locator('input[type="range"]').press('End');
  await settled(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= 390);
  await press(page, 'Save…');
  await see(page, '.diff', markup);
  await press(page, 'Cancel');
  await page.locator('#scenarios a', { hasText: markup }).click();
  await see(page, '#fault .source', markup);
  assert.equal(await page.locator('img').count(), 0);
}));

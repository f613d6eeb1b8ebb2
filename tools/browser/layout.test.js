// Every kind of report, on a phone and on paper.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { IS_FIREFOX, Sandbox, back, launch, newPage } from './harness.js';

const OPENER = 'scenarios/jobs/opener.ron --runs 40';
const [START, RATIO] = ['party.dps.start', 'crypt:threat/boss.switch.ranged_ratio'];
const ROUTES = '[Route([(30,0),(30,1)]),Route([(30,0),(30,2)]),Stay]';
const COMMANDS = {
  'run': `run ${OPENER} --set ${START}=1.5`,
  'run with variants': 'run scenarios/jobs/kite.ron --runs 20',
  'run of a raid': 'run scenarios/encounters/ranked_strike.ron --runs 3',
  'run with a director': 'run level/dungeon.ron --runs 5',
  'run of a recording': 'run scenarios/jobs/playtest.ron',
  'sweep of one path': `sweep ${OPENER} --vary ${START}=0..4:0.5`,
  'sweep of two paths': `sweep ${OPENER} --vary ${START}=0..4:0.25 --vary party.rogue.moves=${ROUTES}`,
  'sweep of three paths': `sweep ${OPENER} --vary ${START}=[1,3] --vary ${RATIO}=[1.2,1.4] --vary seed=[1,2]`,
  'tune of one path': `tune ${OPENER} --vary ${START}=0..6:1`,
  'tune of two paths': `tune ${OPENER} --vary ${START}=0..1:1 --vary ${RATIO}=1.1..1.2:0.1`,
  'tune without a path': `tune ${OPENER} --set ${START}=0 --among party.dps`,
  'diff': `diff scenarios/jobs/opener.ron scenarios/jobs/tank_swap.ron --runs 30 --with-set ${RATIO}=1`,
  'diff of readings': 'diff scenarios/jobs/ping_pong.ron --runs 10 --readings',
  'probe': 'probe scenarios/jobs/lake.ron --tries 100 --runs 5',
};

const sandbox = new Sandbox({ scenarios: 'scenarios', level: 'crates/cli/templates/dungeon' });
let browser;
before(async () => (browser = await launch()));
after(async () => {
  await browser?.close();
  sandbox.remove();
});

/** Runs in the page. It lists what sticks out of the window, is cut off, or covers something else. */
function layoutFaults() {
  const [faults, width] = [[], document.documentElement.clientWidth];
  const name = (it) => `<${it.localName} class="${it.getAttribute('class') ?? ''}"> ${it.textContent.slice(0, 40)}`;
  const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  for (const it of shown('body *:not(svg *, .u-over *)')) {
    const { left, right } = it.getBoundingClientRect();
    if (left < -1 || right > width + 1) faults.push(`off the screen: ${name(it)}`);
    const isClipped = getComputedStyle(it).overflowX !== 'visible' && it.scrollWidth > it.clientWidth + 1;
    if (isClipped && !it.matches('select, svg, input')) faults.push(`cut off: ${name(it)}`);
  }
  const covering = (all) => all.map((it) => [it, it.getBoundingClientRect()]).forEach(([one, a], index, boxes) => {
    for (const [other, b] of boxes.slice(0, index)) {
      const shared = [Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];
      if (shared[0] > 1 && shared[1] > 3) faults.push(`${name(one)} covers ${name(other)}`);
    }
  });
  covering(shown('figure, .cell:not(svg *), .verdict, .chart, .map, .explanation, .moments'));
  shown('svg.plot').forEach((svg) => covering([...svg.querySelectorAll('text')]));
  return faults;
}

/** The words of a PDF that leave their page or cover another. */
function printFaults(file) {
  const pages = execFileSync('pdftotext', ['-bbox', file, '-'], { encoding: 'utf8', maxBuffer: 1 << 28 }).split('<page ').slice(1);
  assert.ok(pages.length);
  return pages.flatMap((page) => {
    const [width, height] = page.match(/width="([\d.]+)" height="([\d.]+)"/).slice(1).map(Number);
    const words = [...page.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g)].map((it) => ({ box: it.slice(1, 5).map(Number), text: it[5] }))
      // A title that runs upward comes a letter at a time.
      .filter(({ text }) => text.length > 1);
    // The heights of the boxes depend on the font, so words count as on one line if their lower edges are close.
    const clash = (a, b) => Math.min(a[2], b[2]) - Math.max(a[0], b[0]) > 2 && Math.abs(a[3] - b[3]) < 3;
    return words.flatMap(({ box, text }, index) => {
      // An outlined label is in the PDF twice.
      const covered = words.slice(0, index).find((it) => it.text !== text && clash(box, it.box));
      const isOutside = box[0] < 30 || box[2] > width - 30 || box[3] > height - 20;
      return covered ? [`${text} covers ${covered.text}`] : isOutside ? [`${text} is in the margin`] : [];
    });
  });
}

for (const [kind, command] of Object.entries(COMMANDS)) {
  test(`the page of a ${kind} fits a phone and paper, and says what was played`, async () => {
    const out = kind.replaceAll(' ', '_');
    const { status, stderr } = sandbox.aggro([...command.split(' '), '--report', '--out', out]);
    assert.ok(status < 2, stderr);
    const url = pathToFileURL(join(sandbox.path, out, 'report.html')).href;
    const { page, faults } = await newPage(browser, { viewport: { width: 390, height: 800 } });
    page.on('request', (request) => /^http/.test(request.url()) && faults.push(`fetched ${request.url()}`));
    await page.goto(url);
    await page.locator('details').evaluateAll((all) => all.forEach((it) => (it.open = true)));
    assert.deepEqual(await page.evaluate(layoutFaults), []);

    const played = await page.locator('.played').innerText();
    const flags = [...command.matchAll(/--(?:with-)?set (\S+)/g)].map((it) => it[1]);
    for (const fact of [command.split(' ')[1], 'Variant base', 'Seed', 'Runs', 'aggro 0.', ...flags]) assert.ok(played.includes(fact), `${fact} is not in ${played}`);
    const text = await page.locator('main').innerText();
    for (const [, warning] of stderr.matchAll(/^warning\[.*?\]: (.*)/gm)) assert.ok(text.includes(warning), warning);

    await page.goto('about:blank');
    await back(page);
    assert.equal(await page.locator('.played').innerText(), played);

    if (!IS_FIREFOX) {
      await page.setViewportSize({ width: 1300, height: 800 });
      await page.locator('details').evaluateAll((all) => all.forEach((it) => (it.open = true)));
      assert.deepEqual(await page.evaluate(layoutFaults), []);
      await page.pdf({ path: join(sandbox.path, 'printed.pdf'), preferCSSPageSize: true });
      assert.deepEqual(printFaults(join(sandbox.path, 'printed.pdf')), []);
      // The width of A4 between its margins.
      await page.setViewportSize({ width: 703, height: 1000 });
      await page.emulateMedia({ media: 'print' });
      assert.deepEqual(await page.evaluate(layoutFaults), []);
    }
    assert.deepEqual(faults, []);
    await page.context().close();
  });
}

// How quickly the workbench answers a slider, and whether a long drag leaves anything behind. It needs Linux.
// Usage: node measure_workbench.js [SECONDS_OF_DRAGGING]
import { readFileSync } from 'node:fs';

import { Sandbox, launch, newPage, pin, settled } from './harness.js';

/** @import {Page} from 'playwright-core' */

const MOVES = 15;
const DRAG_SECONDS = Number(process.argv[2] ?? 60);
/** Each is a scenario, a knob, and the runs to ask for. */
const CASES = [
  ['scenarios/jobs/opener.ron', 'party.dps.start', '1000'],
  ['scenarios/encounters/ranked_strike.ron', 'params.healer_count', '50'],
  ['bench/dungeon.ron', 'bench:director.intensity.peak_threshold', '20'],
];

/**
 * Moves the slider once, and gives the milliseconds until the frames that show the new run and the whole batch.
 * @param {Page} page
 * @param {number} share How far along the slider.
 * @returns {Promise<number[]>}
 */
const timeAMove = (page, share) => page.evaluate(async (along) => {
  const slider = /** @type {HTMLInputElement} */ ([...document.querySelectorAll('.knob input[type="range"]')].at(-1));
  const results = /** @type {HTMLElement} */ (document.querySelector('#results'));
  const began = performance.now();
  slider.valueAsNumber = Number(slider.min) + along * (Number(slider.max) - Number(slider.min));
  slider.dispatchEvent(new Event('input'));
  const times = [];
  for (const isDone of [() => results.dataset.replay === 'current', () => results.dataset.batch === 'whole']) {
    do await new Promise(requestAnimationFrame); while (!isDone());
    times.push(performance.now() - began);
  }
  return times;
}, share);

/** @type {(times: number[]) => string} */
const spread = (times) => `median ${times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;

const [browser, sandbox] = [await launch(), new Sandbox({ scenarios: 'scenarios', bench: 'tools/bench' })];
for (const [file, path, runs] of CASES) {
  const [workbench, { page }] = [await sandbox.open(file), await newPage(browser)];
  await page.goto(workbench.address);
  await page.locator('#runs').fill(runs);
  await page.locator('#runs').press('Enter');
  await settled(page);
  const slider = (await pin(page, path)).locator('input[type="range"]');
  const times = [];
  for (let move = 0; move < MOVES; move += 1) times.push(await timeAMove(page, 0.55 + (0.4 * move) / MOVES));
  console.log(`${file}: the run, ${spread(times.map((it) => it[0]))}; ${runs} runs, ${spread(times.map((it) => it[1]))}`);

  if (file === CASES[0][0]) {
    const devtools = await page.context().newCDPSession(page);
    const memory = async () => {
      await devtools.send('HeapProfiler.collectGarbage');
      const program = Number(readFileSync(`/proc/${workbench.pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)?.[1]) / 1024;
      const [{ usedSize }, { nodes }] = [await devtools.send('Runtime.getHeapUsage'), await devtools.send('Memory.getDOMCounters')];
      return `program ${program.toFixed(0)} MB, page ${(usedSize / 2 ** 20).toFixed(1)} MB and ${nodes} nodes`;
    };
    const { x, y, width, height } = /** @type {NonNullable<Awaited<ReturnType<typeof slider.boundingBox>>>} */ (await slider.boundingBox());
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    let moves = 0;
    for (const third of [1, 2, 3]) {
      for (const end = Date.now() + (DRAG_SECONDS * 1000) / 3; Date.now() < end; moves += 1) {
        await page.mouse.move(x + width * (0.5 + 0.45 * Math.sin(moves / 20)), y + height / 2);
      }
      console.log(`  after ${(third * DRAG_SECONDS) / 3} s of dragging, ${moves} moves: ${await memory()}`);
    }
    await page.mouse.up();
    console.log(`  a move just after that: ${(await timeAMove(page, 0.333)).map((time) => `${time.toFixed(0)} ms`).join(' and ')}`);
  }
  await Promise.all([page.context().close(), workbench.stop()]);
}
await browser.close();
sandbox.remove();

// What is drawn on a chart besides its lines: a strip of bands, and a mark for each moment.

import { colour, font } from 'aggro/dom.js';

/** @import {Moment} from 'aggro/types.js' */
/** @typedef {{from: number, to: number, label: string, colour: string, look?: 'forced' | 'weak'}} Band */

export const STRIP_HEIGHT = 20;
export const MARKS_HEIGHT = 16;

/** @type {Record<string, {sign: string, word: string, tone: string}>} */
export const MARKS = {
  failure: { sign: '✗', word: 'failure', tone: 'bad' },
  finding: { sign: '!', word: 'finding', tone: 'warn' },
  pull: { sign: '▽', word: 'pull', tone: 'ink' },
  switch: { sign: '▼', word: 'switch', tone: 'ink' },
  taunt: { sign: '◆', word: 'taunt', tone: 'accent' },
  weak: { sign: '○', word: 'weak aggro', tone: 'ink' },
  evade: { sign: '«', word: 'evade', tone: 'warn' },
  phase: { sign: '▼', word: 'phase', tone: 'ink' },
  down: { sign: '†', word: 'down', tone: 'bad' },
  revival: { sign: '↑', word: 'revival', tone: 'good' },
  departure: { sign: '→', word: 'leaves', tone: 'faint' },
  spawn: { sign: '+', word: 'spawn', tone: 'faint' },
};

/**
 * Labelled bands in a strip above the plot, and behind it too if `isTall`.
 * @param {uPlot} plot
 * @param {(tick: number) => number} place
 * @param {Band[]} bands
 * @param {boolean} isTall
 */
export function drawBands({ ctx, bbox }, place, bands, isTall) {
  const [unit, ink] = [uPlot.pxRatio, colour('ink')];
  const [height, top] = [STRIP_HEIGHT * unit, bbox.top - (STRIP_HEIGHT + MARKS_HEIGHT) * unit];
  ctx.save();
  Object.assign(ctx, { font: font(11.5 * unit), textAlign: 'left', textBaseline: 'middle' });
  for (const band of bands) {
    const [left, right] = [Math.max(place(band.from), bbox.left), Math.min(place(band.to), bbox.left + bbox.width)];
    if (right < left) continue;
    const width = Math.max(right - left - unit, unit);
    Object.assign(ctx, { fillStyle: band.colour, globalAlpha: 0.08 });
    if (isTall) ctx.fillRect(left, bbox.top, right - left, bbox.height);
    ctx.globalAlpha = band.look === 'weak' ? 0.16 : 0.42;
    ctx.fillRect(left, top, width, height);
    Object.assign(ctx, { fillStyle: ink, globalAlpha: 1 });
    if (band.look === 'forced') ctx.fillRect(left, top + height - 3 * unit, width, 3 * unit);
    const label = [band.label, band.label.split(',')[0]].find((text) => ctx.measureText(text).width + 8 * unit < width);
    if (label) ctx.fillText(label, left + 5 * unit, top + height / 2);
  }
  ctx.restore();
}

/**
 * Where marks would cover each other, the kind that comes first in `MARKS` is drawn.
 * @param {uPlot} plot
 * @param {(tick: number) => number} place
 * @param {Moment[]} moments
 */
export function drawMarks({ ctx, bbox }, place, moments) {
  const unit = uPlot.pxRatio;
  /** @type {number[]} */
  const taken = [];
  ctx.save();
  Object.assign(ctx, { font: `bold ${font(11 * unit)}`, textAlign: 'center', textBaseline: 'middle' });
  for (const [kind, { sign, tone }] of Object.entries(MARKS)) {
    ctx.fillStyle = colour(tone);
    for (const x of moments.filter((moment) => moment.kind === kind).map((moment) => place(moment.tick))) {
      if (x < bbox.left - 1 || x > bbox.left + bbox.width + 1) continue;
      if (kind === 'failure' || kind === 'finding') ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
      if (taken.some((other) => Math.abs(other - x) < 7 * unit)) continue;
      taken.push(x);
      ctx.fillText(sign, x, bbox.top - (MARKS_HEIGHT / 2) * unit);
    }
  }
  ctx.restore();
}

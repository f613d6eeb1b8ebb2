// Which values a knob's slider has, and how its safe range is painted.

/** @import {KnobInfo} from './types.js' */
/** @typedef {{from: number, step: number, steps: number}} Scale The values `from`, `from + step` and so on. */

const ABOUT_SO_MANY_STEPS = 150;

/**
 * The least of 1, 2 and 5 times a power of ten that is no smaller.
 * @param {number} least
 */
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * (1 - 1e-9)) ?? 10);
}

/**
 * As a file would write it.
 * @param {number} value
 */
export const spell = (value) => value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 6, signDisplay: 'negative' });

/**
 * A field's own range is mostly far too wide to drag along. This goes to about twice the saved value, and holds `value`.
 * @param {KnobInfo} knob
 * @param {number} value
 * @param {number} length The fight's, in seconds.
 * @returns {Scale}
 */
export function scaleOf({ value: savedText, least, most, grain, unit }, value, length) {
  const saved = Number(savedText);
  const usual = saved ? Math.max(2 * Math.abs(saved), 5 * grain) : unit === 'seconds' ? Math.max(length / 4, 1) : Math.max(10, 10 * grain);
  const reach = Math.abs(value) > usual ? 1.5 * Math.abs(value) : usual;
  const [low, high] = [Math.max(least, Math.min(saved, value) < 0 ? -reach : 0), Math.min(most, reach)];
  const step = roundUp(Math.max((high - low) / ABOUT_SO_MANY_STEPS, grain));
  const first = Math.ceil(low / step - 1e-9);
  return { from: first * step, step, steps: Math.max(Math.floor(high / step + 1e-9) - first, 0) };
}

/**
 * The stretches of steps that are known to pass or to fail. Between two steps that agree, all are taken to.
 * @param {Map<number, boolean>} verdicts By step.
 */
export function stretchesOf(verdicts) {
  /** @type {{first: number, last: number, passes: boolean}[]} */
  const stretches = [];
  for (const [step, passes] of [...verdicts].sort((one, other) => one[0] - other[0])) {
    const latest = stretches.at(-1);
    if (latest?.passes === passes) latest.last = step;
    else stretches.push({ first: step, last: step, passes });
  }
  return stretches;
}

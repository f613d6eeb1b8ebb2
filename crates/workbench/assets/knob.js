// One pinned number, with its slider, its box and its safe range.

import { element } from 'aggro/dom.js';

import { scaleOf, spell, stretchesOf } from './slider.js';

/** @import {Scale} from './slider.js' */
/** @import {KnobInfo} from './types.js' */

// Beyond this a field's range is only aggro's own limit, which is not worth showing.
const NO_REAL_LIMIT = 80_000;

/** @param {KnobInfo} knob */
function rangeOf({ least, most }) {
  if (most < NO_REAL_LIMIT) return `${spell(least)} to ${spell(most)}`;
  return least > -NO_REAL_LIMIT ? `${spell(least)} or more` : 'any number';
}

/** The schema's text has links for the manual. */
export const meaningOf = (/** @type {KnobInfo} */ { meaning }) => meaning.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').replaceAll('`', '').trim();

export class Knob {
  /**
   * `undefined` while the scenario has no such number.
   * @type {KnobInfo | undefined}
   */
  info;
  /**
   * `null` for the saved value.
   * @type {string | null}
   */
  value = null;
  /** Why the program would not play `value`. Such a value is kept, but not used. */
  refusal = '';
  /** @type {Scale} */
  scale = { from: 0, step: 1, steps: 0 };
  /** The safe range so far, and what it is true of. */
  range = { key: '', isWhole: false, verdicts: /** @type {Map<number, boolean>} */ (new Map()) };
  #length = 0;

  /**
   * @param {HTMLElement} parent
   * @param {string} path
   * @param {{onTurn: (knob: Knob) => void, onUnpin: (knob: Knob) => void}} listeners
   */
  constructor(parent, path, { onTurn, onUnpin }) {
    this.path = path;
    this.card = element(parent, 'section', 'knob card');
    this.card.dataset.path = path;
    const heading = element(this.card, 'h2');
    const name = element(heading, 'span');
    for (const piece of path.split(/(?<=[./])/)) name.append(piece, document.createElement('wbr'));
    const unpin = Object.assign(element(heading, 'button', 'unpin', '×'), { title: 'Unpin, and go back to the saved value' });
    unpin.setAttribute('aria-label', `Unpin ${path}`);
    const row = element(this.card, 'div', 'row');
    this.saved = element(row, 'span', 'saved');
    this.box = Object.assign(element(row, 'input'), { type: 'text', inputMode: 'decimal', autocomplete: 'off' });
    this.unit = element(row, 'span', 'note');
    this.reset = element(row, 'button', 'small reset', 'Reset');
    const track = element(this.card, 'div', 'slide');
    this.paint = element(track, 'div', 'paint');
    this.slider = Object.assign(element(track, 'input'), { type: 'range', autocomplete: 'off' });
    const ends = element(this.card, 'div', 'ends note');
    this.low = element(ends, 'span');
    this.safe = element(ends, 'span', 'safe');
    this.high = element(ends, 'span');
    this.error = element(this.card, 'p', 'error');
    this.error.setAttribute('role', 'alert');
    this.meaning = element(this.card, 'p', 'note meaning');
    this.place = element(this.card, 'p', 'note');
    [this.box, this.slider].forEach((input) => input.setAttribute('aria-label', path));

    const turnTo = (/** @type {string | null} */ value) => {
      this.set(value);
      onTurn(this);
    };
    this.slider.addEventListener('input', () => turnTo(spell(this.slider.valueAsNumber)));
    this.box.addEventListener('change', () => {
      const text = this.box.value.trim();
      const fault = this.#faultOf(text);
      if (fault) this.#complain(`${fault} It stays at ${this.inUse}.`);
      else turnTo(spell(Number(text)));
    });
    this.reset.addEventListener('click', () => turnTo(null));
    unpin.addEventListener('click', () => onUnpin(this));
  }

  /** Whether it changes the scenario. */
  get isTurned() {
    return Boolean(this.info && this.value !== null && !this.refusal && Number(this.value) !== Number(this.info.value));
  }

  get inUse() {
    return (this.isTurned ? this.value : this.info?.value) ?? '';
  }

  /**
   * Takes what the files now say of it.
   * @param {KnobInfo | undefined} info
   * @param {number} length The fight's, in seconds.
   */
  describe(info, length) {
    [this.info, this.#length, this.refusal] = [info, length, ''];
    if (info) this.scale = scaleOf(info, Number(this.inUse), length);
    this.#draw();
  }

  /** @param {string | null} value */
  set(value) {
    [this.value, this.refusal] = [value !== null && Number(value) === Number(this.info?.value) ? null : value, ''];
    const { from, step, steps } = this.scale;
    const isOffTheSlider = Math.abs(Number(this.inUse) - (from + (step * steps) / 2)) > (step * (steps + 0.5)) / 2;
    if (this.info && (isOffTheSlider || value === null)) this.scale = scaleOf(this.info, Number(this.inUse), this.#length);
    this.#draw();
  }

  /** @param {string} why */
  refuse(why) {
    this.refusal = why;
    this.#draw();
  }

  /** @param {string} text */
  #faultOf(text) {
    if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text)) return 'Write a number, such as 2.5 or 1500, without a comma or a unit.';
    if (!this.info) return '';
    if (Number(text) < this.info.least) return `It must be at least ${spell(this.info.least)}.`;
    return Number(text) > this.info.most ? `It must be at most ${spell(this.info.most)}.` : '';
  }

  /** @param {string} text */
  #complain(text) {
    this.error.textContent = text;
    this.box.setAttribute('aria-invalid', String(Boolean(text)));
  }

  #draw() {
    const { info, scale: { from, step, steps } } = this;
    this.card.classList.toggle('turned', this.isTurned);
    this.box.disabled = this.slider.disabled = !info;
    this.box.value = this.value ?? this.inUse;
    this.reset.hidden = this.value === null;
    this.saved.textContent = this.isTurned ? `${info?.value} →` : '';
    if (!info) return this.#complain('The scenario has no such number now, so this is not used.');
    this.#complain(this.refusal && `Refused: ${this.refusal}. The saved ${info.value} is used.`);
    [this.low.textContent, this.high.textContent] = [spell(from), spell(from + step * steps)];
    Object.assign(this.slider, { min: this.low.textContent, max: this.high.textContent, step: spell(step), value: this.box.value });
    this.unit.textContent = info.unit;
    this.meaning.textContent = this.meaning.title = meaningOf(info);
    this.place.textContent = `${rangeOf(info)} · ${info.place ?? 'the default'}`;
    this.drawRange();
  }

  drawRange() {
    const { range, scale: { from, step, steps } } = this;
    const percent = (/** @type {number} */ at) => 100 * Math.min(Math.max(at / Math.max(steps, 1), 0), 1);
    const stretches = stretchesOf(range.verdicts);
    this.paint.replaceChildren();
    for (const { first, last, passes } of stretches) {
      const place = { left: `${percent(first - 0.5)}%`, right: `${100 - percent(last + 0.5)}%` };
      Object.assign(element(this.paint, 'i', passes ? 'passes' : 'fails').style, place);
    }
    const notch = Object.assign(element(this.paint, 'b'), { title: 'The saved value' });
    notch.style.left = `${percent((Number(this.info?.value) - from) / step)}%`;
    const passing = stretches.filter((it) => it.passes).map((it) => [...new Set([it.first, it.last])].map((at) => spell(from + step * at)).join(' to '));
    const found = passing.length ? `✓ met: ${passing.join(', ')}` : '✗ not met along this slider';
    this.safe.textContent = !range.key ? '' : range.isWhole ? found : 'finding the safe range…';
    this.safe.className = `safe ${range.isWhole ? (passing.length ? 'good' : 'bad') : ''}`;
  }
}

// The replay's clock: Play, the slider, and the steps between turning points.

import { MARKS } from 'aggro/chart_marks.js';
import { element, part } from 'aggro/dom.js';
import { seconds } from 'aggro/series.js';

/** @import {View} from 'aggro/types.js' */

export class Transport {
  /** It has a fraction while the replay plays. */
  tick = 0;
  /** @type {number | null} */
  #frame = null;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onMove Called when the reader or Play has changed the tick, and when Play has stopped.
   * @param {(direction: number) => void} onStep
   */
  constructor(root, onMove, onStep) {
    this.onMove = onMove;
    this.scrub = part(root, 'input', '.scrub');
    this.button = part(root, 'button', '.play');
    this.clock = part(root, 'span', '.clock');
    this.speed = part(root, 'select', '.speed');
    this.notches = part(root, 'div', '.notches');
    this.button.addEventListener('click', () => (this.isPlaying ? this.seek(Math.floor(this.tick)) : this.#play()));
    this.scrub.addEventListener('input', () => this.seek(Number(this.scrub.value)));
    part(root, 'button', '.previous').addEventListener('click', () => onStep(-1));
    part(root, 'button', '.next').addEventListener('click', () => onStep(1));
  }

  get isPlaying() {
    return this.#frame !== null;
  }

  /** @param {View} view */
  setUp(view) {
    const { replay, who } = (this.#view = view);
    this.scrub.max = String(replay.end);
    this.notches.replaceChildren();
    const notched = replay.moments.filter((it) => it.who === who || it.kind === 'failure' || it.kind === 'finding');
    for (const { tick, kind } of notched) {
      const style = { left: `${(100 * tick) / Math.max(replay.end, 1)}%`, background: `var(--${MARKS[kind].tone})` };
      Object.assign(element(this.notches, 'i', kind).style, style);
    }
  }

  /**
   * Sets the clock without telling anyone.
   * @param {number} tick
   */
  set(tick) {
    if (!this.#view) return;
    const { replay } = this.#view;
    this.tick = Math.min(Math.max(tick, 0), replay.end);
    const whole = Math.floor(this.tick);
    this.scrub.value = String(whole);
    this.clock.textContent = `${seconds(replay, whole)} s`;
    this.scrub.setAttribute('aria-valuetext', this.clock.textContent);
  }

  /** @param {number} tick */
  seek(tick) {
    this.pause();
    this.set(tick);
    this.onMove();
  }

  pause() {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = null;
    this.button.textContent = 'Play';
  }

  #play() {
    if (this.tick >= Number(this.scrub.max)) this.set(0);
    this.button.textContent = 'Pause';
    let before = 0;
    const advance = (/** @type {number} */ now) => {
      const { rate, end } = /** @type {View} */ (this.#view).replay;
      this.set(this.tick + ((now - (before || now)) / 1000) * rate * Number(this.speed.value));
      before = now;
      if (this.tick >= end) return this.seek(end);
      this.#frame = requestAnimationFrame(advance);
      this.onMove();
    };
    this.#frame = requestAnimationFrame(advance);
  }
}

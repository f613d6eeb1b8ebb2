// The knobs of one scenario: those that are pinned, and the search for more. They are remembered for each tab.

import { element, part } from 'aggro/dom.js';

import { Knob, meaningOf } from './knob.js';

/** @import {Outline, Values} from './types.js' */

const MOST_PINNED_AT_FIRST = 3;
const MOST_OFFERED = 60;

export class Knobs {
  /**
   * In the order in which their values apply.
   * @type {Knob[]}
   */
  pinned = [];
  /** @type {Knob | undefined} */
  #latest;
  /** @type {Outline | null} */
  #outline = null;
  #file = '';

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.holder = part(document, 'div', '#pinned');
    this.find = part(document, 'input', '#find');
    this.offered = part(document, 'div', '#offered');
    this.find.addEventListener('input', () => this.#offer());
    this.find.addEventListener('keydown', (event) => event.key === 'Enter' && this.offered.querySelector('button')?.click());
  }

  /** @returns {Values} */
  get values() {
    return this.pinned.filter((knob) => knob.isTurned).map((knob) => [knob.path, knob.inUse]);
  }

  /**
   * Call it whenever the scenario has been read again.
   * @param {string} file
   * @param {Outline} outline
   */
  show(file, outline) {
    this.#outline = outline;
    if (file !== this.#file) {
      this.clear();
      this.#file = file;
      const atFirst = outline.knobs.filter((it) => it.isPinnedAtFirst).slice(0, MOST_PINNED_AT_FIRST).map(({ path }) => [path, null]);
      /** @type {[string, string | null][]} */
      const remembered = JSON.parse(sessionStorage.getItem(file) ?? 'null') ?? atFirst;
      for (const [path, value] of remembered) this.#pin(path).value = value;
    }
    this.pinned.forEach((knob) => knob.describe(this.#infoOf(knob.path), outline.length));
    this.#offer();
  }

  /** For a scenario that cannot be read yet. */
  clear() {
    [this.pinned, this.#file, this.find.value] = [[], '', ''];
    [this.holder, this.offered].forEach((holder) => holder.replaceChildren());
  }

  /** @param {string} path */
  has = (path) => Boolean(this.#infoOf(path));

  /**
   * Every other knob goes back to its saved value.
   * @param {Values} values
   */
  setAll(values) {
    this.pinned.forEach((knob) => knob.set(null));
    for (const [path, value] of values) {
      this.#latest = this.#pin(path);
      this.#latest.set(value);
    }
    this.#offer();
    this.#changed();
  }

  /**
   * Shows a refusal at the knob that it names, or else at the one that was turned last. False if none is turned.
   * @param {string | null} path
   * @param {string} why
   */
  blame(path, why) {
    const turned = this.pinned.filter((knob) => knob.isTurned);
    const knob = turned.find((it) => it.path === path) ?? turned.find((it) => it === this.#latest) ?? turned.at(-1);
    knob?.refuse(why);
    return Boolean(knob);
  }

  /** @param {string} path */
  #infoOf(path) {
    return this.#outline?.knobs.find((knob) => knob.path === path);
  }

  /** @param {string} path */
  #pin(path) {
    const known = this.pinned.find((knob) => knob.path === path);
    if (known) return known;
    const knob = new Knob(this.holder, path, {
      onTurn: (turned) => {
        this.#latest = turned;
        this.#changed();
      },
      onUnpin: (unpinned) => {
        unpinned.card.remove();
        this.pinned = this.pinned.filter((it) => it !== unpinned);
        this.#offer();
        this.#changed();
      },
    });
    knob.describe(this.#infoOf(path), this.#outline?.length ?? 0);
    this.pinned.push(knob);
    return knob;
  }

  #changed() {
    sessionStorage.setItem(this.#file, JSON.stringify(this.pinned.map(({ path, value }) => [path, value])));
    this.onChange();
  }

  /** A knob whose path has all the words comes before one that has some only in its meaning. */
  #offer() {
    const words = this.find.value.toLowerCase().split(/\s+/);
    const hasAll = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    const free = this.#outline?.knobs.filter(({ path }) => !this.pinned.some((knob) => knob.path === path)) ?? [];
    const matches = [...new Set([...free.filter((it) => hasAll(it.path)), ...free.filter((it) => hasAll(`${it.path} ${it.meaning}`))])];
    this.offered.replaceChildren();
    matches.slice(0, MOST_OFFERED).forEach((info, index) => {
      const isOfAnother = info.shelf !== matches[index - 1]?.shelf || info.record !== matches[index - 1].record;
      if (isOfAnother) element(element(this.offered, 'h3', '', `${info.shelf} `), 'code', '', info.record);
      const button = Object.assign(element(this.offered, 'button', 'offer'), { title: `${info.path}\n${meaningOf(info)}` });
      // The end of a path is what tells it from the others, so it is the start that is cut.
      element(element(button, 'span', 'path'), 'bdi', '', info.record ? info.path.slice(info.record.length + 1) : info.path);
      button.dataset.path = info.path;
      element(button, 'span', 'note', info.value);
      button.addEventListener('click', () => {
        const knob = this.#pin(info.path);
        this.#offer();
        this.#changed();
        knob.slider.focus();
      });
    });
    const more = matches.length - MOST_OFFERED;
    if (more > 0 || !matches.length) element(this.offered, 'p', 'note', more > 0 ? `${more} more. Type to narrow them down.` : `No ${this.pinned.length ? 'other ' : ''}number matches.`);
  }
}

// Keeps what is shown in step with what is chosen. Each result is kept under a key of all that it depends on, and the
// missing ones are fetched in order of urgency: the outline, the replay, the batch, the safe ranges, the other scenarios.

import * as address from 'aggro/address.js';
import { part } from 'aggro/dom.js';
import { Player } from 'aggro/player.js';

import { Refusal, ask, unlessExpected } from './api.js';
import { Results } from './results.js';
import { inWords } from './searches.js';
import { spell } from './slider.js';

/** @import {Replay} from 'aggro/types.js' */
/** @import {Knob} from './knob.js' */
/** @import {Knobs} from './knobs.js' */
/** @import {Scenarios} from './scenarios.js' */
/** @import {Batch, Figures, Outline, Setup} from './types.js' */

/** @type {(...parts: unknown[]) => string} */
const keyOf = (...parts) => JSON.stringify(parts);

/** @type {(name: string) => number | null} */
const wholeNumber = (name) => (/^\d{1,9}$/.test(address.get(name) ?? '') ? Number(address.get(name)) : null);

export class Session {
  /** @type {Outline | null} */
  outline = null;
  /** What each thing that is shown is true of. */
  #keys = { file: '', outline: '', replay: '', ghost: '', batch: '', wanted: '' };
  /** @type {{replay: Replay, ghost: Replay | null, setup: Setup} | null} */
  #shown = null;
  /** @type {Replay | null} */
  #ghost = null;
  /** @type {AbortController | null} */
  #running = null;

  /**
   * @param {Scenarios} scenarios
   * @param {Knobs} knobs
   * @param {{onOutline: () => void, onFault: (refusal: Refusal | null, hasResult: boolean) => void}} listeners
   */
  constructor(scenarios, knobs, listeners) {
    this.scenarios = scenarios;
    this.knobs = knobs;
    this.listeners = listeners;
    this.results = new Results();
    this.player = new Player((who, at, signal) => this.#explain(who, at, signal));
  }

  /** @returns {Setup} */
  get setup() {
    const [file, variant] = [address.get('file') ?? '', address.get('variant') ?? 'base'];
    const runs = Number(sessionStorage.getItem(`runs of ${file}`)) || null;
    return { file, variant, set: this.knobs.values, runs, exploit: wholeNumber('exploit') };
  }

  get run() {
    return wholeNumber('run') ?? 0;
  }

  #wanted() {
    const { file, variant, set, runs, exploit } = this.setup;
    const outline = keyOf(file, this.scenarios.entries.find((entry) => entry.file === file)?.stamp, variant);
    const [replay, ghost] = [set, []].map((values) => keyOf(outline, exploit, this.run, values));
    return { outline, replay, ghost, batch: keyOf(outline, exploit, runs, set) };
  }

  /** Call it after any change. Work that no longer serves is cancelled, and what it would have replaced is hidden. */
  refresh() {
    const { file } = this.setup;
    if (file !== this.#keys.file) this.#leaveScenario(file);
    const wanted = this.#wanted();
    if (wanted.batch !== this.#keys.batch && !this.#isFaulty) this.results.outdate();
    this.knobs.pinned.forEach((knob) => this.#outdateRange(knob));
    this.#showReplay();
    const all = keyOf(wanted, this.knobs.pinned.map((knob) => knob.range.key), this.scenarios.entries);
    if (all === this.#keys.wanted) return;
    this.#keys.wanted = all;
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    this.#catchUp(signal).catch(unlessExpected);
  }

  stop() {
    this.#running?.abort();
    this.results.restore();
  }

  #isFaulty = false;

  /** @param {string} file */
  #leaveScenario(file) {
    this.#keys = { file, outline: '', replay: '', ghost: '', batch: '', wanted: '' };
    [this.outline, this.#shown] = [null, null];
    this.knobs.clear();
    this.player.reset();
    this.results.forget();
    this.results.clear();
    this.#setFault(null);
    this.listeners.onOutline();
  }

  /** @param {Refusal | null} refusal */
  #setFault(refusal) {
    this.#isFaulty = Boolean(refusal);
    if (refusal) this.results.restore();
    this.listeners.onFault(refusal, Boolean(this.#shown));
  }

  /** @param {AbortSignal} signal */
  async #catchUp(signal) {
    let isSoundAsSaved = false;
    try {
      await this.#readOutline(signal);
      isSoundAsSaved = true;
      await this.#playRun(signal);
      this.#setFault(null);
      await this.#playBatch(signal);
      for (const knob of this.knobs.pinned) await this.#findRange(knob, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (isSoundAsSaved && this.knobs.blame(error.data.knob, error.message)) return this.knobs.onChange();
      this.#setFault(error);
    }
    await this.scenarios.judgeAll(signal);
  }

  /** @param {AbortSignal} signal */
  async #readOutline(signal) {
    if (this.#keys.outline === this.#wanted().outline) return;
    const { setup } = this;
    /** @type {Outline} */
    const outline = await ask({ job: 'outline', setup }, { signal });
    if (outline.variant !== setup.variant) address.note({ variant: null });
    [this.outline, this.#keys.outline] = [outline, this.#wanted().outline];
    this.knobs.show(setup.file, outline);
    this.knobs.pinned.forEach((knob) => this.#outdateRange(knob));
    this.listeners.onOutline();
  }

  /**
   * The same run with the saved values is drawn faintly behind it.
   * @param {AbortSignal} signal
   */
  async #playRun(signal) {
    const [{ setup, run }, wanted] = [this, this.#wanted()];
    if (this.#keys.replay === wanted.replay) return;
    /** @type {(set: Setup['set']) => Promise<Replay>} */
    const play = (set) => ask({ job: 'replay', setup: { ...setup, set }, run }, { signal });
    const saved = (this.#keys.ghost === wanted.ghost && this.#ghost) || play([]);
    const [replay, ghost] = await Promise.all([setup.set.length ? play(setup.set) : saved, saved]);
    [this.#ghost, this.#keys.ghost, this.#keys.replay] = [ghost, wanted.ghost, wanted.replay];
    this.#shown = { replay, ghost: setup.set.length ? ghost : null, setup };
    this.#showReplay();
  }

  /** A replay of other values is left faint, under its own label, and is not drawn again. */
  #showReplay() {
    const isCurrent = this.#keys.replay === this.#wanted().replay;
    this.results.root.dataset.replay = !this.#shown ? 'none' : isCurrent ? 'current' : 'old';
    if (!this.#shown || !(isCurrent || this.#isFaulty)) return this.player.why.forget();
    const { replay, ghost, setup } = this.#shown;
    part(this.player.root, 'p', '.showing').textContent = `Run ${replay.run} of ${replay.variant}, with ${inWords(setup.set)}`;
    this.player.show(replay, ghost);
  }

  /** @param {AbortSignal} signal */
  async #playBatch(signal) {
    const key = this.#wanted().batch;
    if (this.#keys.batch === key) return this.results.restore();
    this.results.outdate();
    /** @type {Batch} */
    const batch = await ask({ job: 'batch', setup: this.setup }, { signal, onPart: (/** @type {Figures} */ it) => this.results.showSoFar(it) });
    this.#keys.batch = key;
    this.results.showWhole(batch);
  }

  /**
   * The values of all the turned knobs, with a stand-in where this one's applies.
   * @param {Knob} knob
   * @returns {Setup['set']}
   */
  #valuesAround(knob) {
    return this.knobs.pinned.filter((it) => it === knob || it.isTurned).map((it) => [it.path, it === knob ? '0' : it.inUse]);
  }

  /**
   * A knob's own value has no say in its safe range.
   * @param {Knob} knob
   */
  #outdateRange(knob) {
    const { runs, exploit } = this.setup;
    const isJudged = knob.info && (this.outline?.hasExpectations || exploit !== null);
    const key = isJudged ? keyOf(this.#wanted().outline, exploit, runs, knob.scale, this.#valuesAround(knob)) : '';
    if (key === knob.range.key) return;
    knob.range = { key, isWhole: false, verdicts: new Map() };
    knob.drawRange();
  }

  /**
   * @param {Knob} knob
   * @param {AbortSignal} signal
   */
  async #findRange(knob, signal) {
    const { range, path, scale: { from, step, steps } } = knob;
    if (!range.key || range.isWhole) return;
    const onPart = (/** @type {[number, boolean]} */ [at, passes]) => {
      range.verdicts.set(at, passes);
      knob.drawRange();
    };
    const setup = { ...this.setup, set: this.#valuesAround(knob) };
    // A range that is refused has no value that can be played.
    await ask({ job: 'safe_range', setup, path, from: spell(from), step: spell(step), steps }, { signal, onPart }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    range.isWhole = true;
    knob.drawRange();
  }

  /** @type {import('aggro/why.js').Explainer} */
  async #explain(who, at, signal) {
    if (!this.#shown || this.#isFaulty) return 'There is no explanation while the scenario cannot be played.';
    try {
      /** @type {string} */
      const text = await ask({ job: 'why', setup: this.#shown.setup, run: this.#shown.replay.run, at, who }, { signal });
      // The first line says what the heading does.
      return text.replace(/^At .*\n+/, '');
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      unlessExpected(error);
      return '';
    }
  }
}

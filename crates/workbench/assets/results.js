// The batch's figures. They are hidden from the moment that the values change, until there are new ones.

import { part } from 'aggro/dom.js';

/** @import {Batch, Figures} from './types.js' */

export class Results {
  constructor() {
    this.root = part(document, 'div', '#results');
    this.headline = part(this.root, 'div', '.headline');
    this.count = part(this.root, 'span', '.count');
    this.bar = part(this.root, 'progress');
    this.cautions = part(this.root, 'a', '.caution');
    this.fix = part(this.root, 'button', '#fix');
  }

  /** For another scenario, whose figures have other names. */
  clear() {
    ['verdicts', 'warnings', 'measures', 'bands', 'played'].forEach((id) => this.#fill(id, ''));
    this.outdate();
  }

  outdate() {
    this.root.dataset.batch = 'waiting';
    this.bar.removeAttribute('value');
    this.count.textContent = '';
  }

  /** The last whole batch is shown again, under an error. */
  restore() {
    this.root.dataset.batch = this.#last ? 'whole' : 'none';
    if (this.#last) this.showWhole(this.#last);
  }

  /** @type {Batch | null} */
  #last = null;

  forget() {
    this.#last = null;
  }

  /** @param {Figures} figures */
  showSoFar({ runs, allRuns, verdicts, measures, isWhole }) {
    this.root.dataset.batch = isWhole ? 'whole' : 'filling';
    Object.assign(this.bar, { max: allRuns, value: runs });
    const all = `${allRuns.toLocaleString('en')} ${allRuns === 1 ? 'run' : 'runs'}`;
    this.count.textContent = isWhole ? all : `${runs.toLocaleString('en')} of ${all}`;
    this.#fill('verdicts', verdicts);
    this.#fill('measures', measures);
  }

  /** @param {Batch} batch */
  showWhole(batch) {
    this.#last = batch;
    this.showSoFar(batch);
    this.headline.innerHTML = batch.headline;
    this.fix.hidden = !this.headline.querySelector('.bad');
    this.cautions.hidden = !batch.cautions;
    this.cautions.textContent = `⚠ ${batch.cautions} ${batch.cautions === 1 ? 'warning' : 'warnings'}`;
    this.#fill('warnings', batch.warnings);
    this.#fill('bands', batch.bands);
    this.#fill('played', batch.played ?? '');
    part(this.root, 'code', '.paste').textContent = batch.command;
  }

  /**
   * @param {string} id
   * @param {string} html
   */
  #fill(id, html) {
    const section = part(this.root, 'section', `#${id}`);
    part(section, 'div', '.body').innerHTML = html;
    section.hidden = !html && id !== 'verdicts';
  }
}

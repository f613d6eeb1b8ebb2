// Suggest and Probe. They take seconds, so they go on while knobs are turned, and say which values they are of.

import { element, part } from 'aggro/dom.js';

import { Refusal, ask, showProgress, unlessExpected } from './api.js';

/** @import {Found, Item, Setup, Values} from './types.js' */

/** @param {Values} values */
export const inWords = (values) => values.map(([path, value]) => `${path} = ${value}`).join(', ') || 'the saved values';

export class Searches {
  /** @type {AbortController | null} */
  #running = null;

  constructor() {
    this.card = part(document, 'section', '#search');
    this.title = part(this.card, 'span');
    this.button = part(this.card, 'button', '.close');
    this.holder = part(this.card, 'div', '.found');
    this.button.addEventListener('click', () => this.close());
  }

  /** It stops a search that is still going. */
  close() {
    this.#running?.abort();
    this.card.hidden = true;
  }

  /**
   * @param {'suggest' | 'probe'} job
   * @param {Setup} setup
   * @param {(item: Item) => (() => void) | null} actionFor What a click on an item does, if it can be clicked.
   */
  async start(job, setup, actionFor) {
    this.close();
    const { signal } = (this.#running = new AbortController());
    this.card.hidden = false;
    this.title.textContent = job === 'suggest' ? 'Suggestions' : 'Exploits';
    this.button.textContent = 'Stop';
    showProgress(this.holder, { done: 0, total: null, what: 'runs' });
    this.card.scrollIntoView({ block: 'nearest' });
    try {
      /** @type {Found} */
      const found = await ask({ job, setup }, { signal, onProgress: (progress) => showProgress(this.holder, progress) });
      this.#show(found, setup, actionFor);
    } catch (error) {
      if (!(error instanceof Refusal)) return unlessExpected(error);
      error.showIn(this.holder);
    }
    this.button.textContent = 'Close';
  }

  /**
   * @param {Found} found
   * @param {Setup} setup
   * @param {(item: Item) => (() => void) | null} actionFor
   */
  #show({ opening, items, closing, warnings }, setup, actionFor) {
    const { holder } = this;
    holder.replaceChildren();
    element(holder, 'p', 'note', `Searched with ${inWords(setup.set)}.`);
    opening.forEach((sentence) => element(holder, 'p', '', sentence));
    for (const item of items) {
      const [button, action] = [element(holder, 'button', 'item'), actionFor(item)];
      element(button, 'strong', '', item.title);
      item.notes.forEach((note) => element(button, 'span', 'note', note));
      button.disabled = !action;
      button.addEventListener('click', () => {
        holder.querySelectorAll('.item').forEach((other) => other.setAttribute('aria-pressed', String(other === button)));
        action?.();
      });
    }
    if (items.length) element(holder, 'p', 'note', 'Click one to try it.');
    closing.forEach((sentence) => element(holder, 'p', 'note', sentence));
    element(holder, 'div').innerHTML = warnings;
  }
}

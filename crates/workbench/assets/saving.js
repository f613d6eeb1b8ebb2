// Save: the diff, a second click that writes it, and then what that did to the scenarios.

import { element, part } from 'aggro/dom.js';

import { Refusal, ask, showProgress, unlessExpected } from './api.js';

/** @import {Setup} from './types.js' */

export class Saving {
  /** @type {AbortController | null} */
  #running = null;

  /** @param {() => Promise<void>} onSaved */
  constructor(onSaved) {
    this.onSaved = onSaved;
    this.dialog = part(document, 'dialog', '#saving');
    this.title = part(this.dialog, 'h2');
    this.body = part(this.dialog, 'div', '.body');
    this.write = part(this.dialog, 'button', '.write');
    this.close = part(this.dialog, 'button', '.close');
    this.close.addEventListener('click', () => this.dialog.close());
    this.dialog.addEventListener('close', () => this.#running?.abort());
    // While the files are being written, the page must stay to hear how that went.
    this.dialog.addEventListener('cancel', (event) => this.close.disabled && event.preventDefault());
  }

  /** @param {Setup} setup */
  async open(setup) {
    const { signal } = (this.#running = new AbortController());
    this.#enter('Save these changes?', 'Cancel');
    this.body.replaceChildren();
    this.dialog.showModal();
    try {
      /** @type {{html: string, seal: string | null}} */
      const { html, seal } = await ask({ job: 'diff', setup }, { signal });
      this.body.innerHTML = html;
      this.write.hidden = !seal;
      this.write.onclick = () => this.#save(setup, seal, signal);
    } catch (error) {
      this.#fail('This cannot be saved', error);
    }
  }

  /**
   * @param {Setup} setup
   * @param {string | null} seal
   * @param {AbortSignal} signal
   */
  async #save(setup, seal, signal) {
    this.#enter('Saving…', 'Close');
    this.close.disabled = true;
    let isSaved = false;
    const onPart = () => {
      isSaved = true;
      this.#enter('Saved', 'Close');
      this.close.focus();
      this.onSaved();
    };
    try {
      this.body.innerHTML = await ask({ job: 'save', setup, seal }, { signal, onPart, onProgress: (it) => showProgress(this.body, it) });
    } catch (error) {
      this.#fail(isSaved ? 'Saved, but the other scenarios could not be checked' : 'Not saved', error);
    }
  }

  /**
   * @param {string} title
   * @param {string} wayOut
   */
  #enter(title, wayOut) {
    [this.title.textContent, this.close.textContent] = [title, wayOut];
    [this.write.hidden, this.close.disabled] = [true, false];
  }

  /**
   * @param {string} title
   * @param {unknown} error
   */
  #fail(title, error) {
    this.#enter(title, 'Close');
    this.body.replaceChildren();
    if (error instanceof Refusal) return error.showIn(this.body);
    element(this.body, 'p', '', 'The program did not answer.');
    unlessExpected(error);
  }
}

// The list of the folder's scenarios, each with its verdict as it is saved, and the starters for an empty folder.

import * as address from 'aggro/address.js';
import { element, part } from 'aggro/dom.js';

import { Refusal, ask, unlessExpected } from './api.js';

/** @import {Entry, Listing} from './types.js' */

/** @type {Record<string, [sign: string, words: string]>} */
const VERDICTS = {
  passed: ['✓', 'every expectation is met'],
  failed: ['✗', 'an expectation fails'],
  unjudged: ['–', 'it has no expectation'],
  refused: ['!', 'it cannot be played'],
  unknown: ['·', 'not played yet'],
};
const FRESH_VIEW = { variant: null, run: null, at: null, who: null, creature: null, exploit: null };

export class Scenarios {
  /** @type {Entry[]} */
  entries = [];
  /**
   * By file, each with the stamp that it is true of.
   * @type {Map<string, {stamp: string, verdict: string}>}
   */
  #verdicts = new Map();
  /** @type {Map<string, HTMLAnchorElement>} */
  #links = new Map();

  /** @param {() => Promise<void>} lookAgain Reads the folder at once. */
  constructor(lookAgain) {
    this.lookAgain = lookAgain;
    this.list = part(document, 'div', '.list');
    this.welcome = part(document, 'main', '#welcome');
  }

  /** @param {Listing} listing */
  show({ root, scenarios, starters }) {
    const hasSameFiles = this.list.childElementCount && scenarios.map((it) => it.file).join() === this.entries.map((it) => it.file).join();
    this.entries = scenarios;
    if (!hasSameFiles) {
      this.#drawList(root ?? '');
      this.#drawStarters(starters);
    }
    this.mark();
  }

  /** Brings the verdicts and the chosen scenario's mark up to date. */
  mark() {
    for (const entry of this.entries) {
      const [link, verdict] = [this.#links.get(entry.file), this.#verdictOf(entry)];
      if (!link) continue;
      link.setAttribute('aria-current', String(entry.file === address.get('file')));
      link.title = `${entry.label}, as saved: ${VERDICTS[verdict][1]}`;
      Object.assign(link.children[0], { className: verdict, textContent: VERDICTS[verdict][0] });
    }
  }

  /**
   * Plays the scenarios whose verdicts are not known, one at a time.
   * @param {AbortSignal} signal
   */
  async judgeAll(signal) {
    for (let entry; (entry = this.entries.find((it) => this.#verdictOf(it) === 'unknown'));) {
      const verdict = await ask({ job: 'verdict', file: entry.file }, { signal }).catch((error) => {
        if (error instanceof Refusal) return 'refused';
        throw error;
      });
      this.#verdicts.set(entry.file, { stamp: entry.stamp, verdict });
      this.mark();
    }
  }

  /** @param {Entry} entry */
  #verdictOf({ file, stamp }) {
    const known = this.#verdicts.get(file);
    return known?.stamp === stamp ? known.verdict : 'unknown';
  }

  /** @param {string} root */
  #drawList(root) {
    const folderOf = (/** @type {Entry} */ { label }) => label.slice(0, Math.max(label.lastIndexOf('/'), 0));
    const folders = [...new Set(this.entries.map(folderOf))].sort();
    this.list.replaceChildren();
    for (const folder of folders.length ? folders : ['']) {
      element(this.list, 'h2', '', folder || root);
      for (const entry of this.entries.filter((it) => folderOf(it) === folder)) {
        const link = element(this.list, 'a');
        link.href = `#${new URLSearchParams({ file: entry.file })}`;
        element(link, 'b');
        element(link, 'span', '', entry.label.slice(folder ? folder.length + 1 : 0).replace(/\.ron$/i, ''));
        link.addEventListener('click', (event) => {
          if (event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          event.stopPropagation();
          address.go({ ...FRESH_VIEW, file: entry.file });
        });
        this.#links.set(entry.file, link);
      }
    }
  }

  /** @param {Listing['starters']} starters */
  #drawStarters(starters) {
    const holder = part(this.welcome, 'div', '.starters');
    holder.replaceChildren();
    for (const { name, about } of starters) {
      const button = element(holder, 'button', 'card');
      element(button, 'strong', '', name);
      element(button, 'span', 'note', about);
      button.addEventListener('click', async () => {
        try {
          /** @type {string} */
          const file = await ask({ job: 'starter', name });
          address.note({ ...FRESH_VIEW, file });
          await this.lookAgain();
        } catch (error) {
          if (error instanceof Refusal) error.showIn(part(this.welcome, 'div', '.refusal'));
          else unlessExpected(error);
        }
      });
    }
  }
}

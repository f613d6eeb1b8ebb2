// The explanation of the tick that the replay shows. It never outlasts that tick.

import { element, part } from 'aggro/dom.js';
import { seconds } from 'aggro/series.js';

/** @import {View} from 'aggro/types.js' */

/**
 * Explains any tick. A page without one has only the explanations that came with its turning points.
 * @typedef {(who: string, at: string, signal: AbortSignal) => Promise<string>} Explainer
 */

// A scrub passes over many ticks, of which only the last is worth asking about.
const REST_MS = 60;

export class Why {
  /** @type {AbortController | null} */
  #asking = null;

  /**
   * @param {HTMLElement} root
   * @param {Explainer} [explainer]
   */
  constructor(root, explainer) {
    this.heading = part(root, 'div', '.why').children[0];
    this.box = part(root, 'div', '.explanation');
    this.explainer = explainer;
  }

  forget() {
    this.#asking?.abort();
    this.box.replaceChildren();
  }

  /**
   * @param {View} view
   * @param {number} tick
   * @param {boolean} isPlaying
   */
  show({ replay, who }, tick, isPlaying) {
    this.forget();
    const [at, here] = [seconds(replay, tick), replay.moments.filter((it) => it.tick === tick && (it.who === who || !it.who))];
    this.heading.textContent = who ? `Why: ${who} at ${at} s` : `At ${at} s`;
    if (isPlaying) return void element(this.box, 'p', 'note', 'Pause to see why.');
    for (const moment of here) element(this.box, 'p', `event ${moment.kind}`, moment.label);
    const known = here.find((moment) => moment.why)?.why;
    if (known) this.#write(known);
    else if (this.explainer && who) this.#ask(this.explainer, who, at);
    else if (!here.length) element(this.box, 'p', 'note', 'Nothing turns on this tick. Choose a turning point, in the list or on a chart, to see why it happened.');
  }

  /**
   * @param {Explainer} explainer
   * @param {string} who
   * @param {string} at
   */
  #ask(explainer, who, at) {
    const { signal } = (this.#asking = new AbortController());
    setTimeout(async () => {
      const text = signal.aborted ? '' : await explainer(who, at, signal);
      if (!signal.aborted) this.#write(text);
    }, REST_MS);
  }

  /**
   * A row that is too long wraps within its last column, and a path at its slashes, so that the columns stay apart.
   * @param {string} text
   */
  #write(text) {
    const rows = element(this.box, 'div', 'rows');
    for (const line of text.split('\n').map((padded) => padded.trimEnd())) {
      const lead = line.match(/^.* {3}|^ */)?.[0] ?? '';
      const row = element(rows, 'div', '', lead);
      row.style.setProperty('--lead', `${[...lead].length}ch`);
      for (const piece of line.slice(lead.length).split(/(?<=[/\\])/)) row.append(piece, document.createElement('wbr'));
    }
  }
}

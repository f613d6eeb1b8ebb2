// The list of a run's turning points. Each is a link, and the arrow keys go from one to the next.

import { MARKS } from 'aggro/chart_marks.js';
import { element, part } from 'aggro/dom.js';
import { seconds } from 'aggro/series.js';

/** @import {Moment, Replay, View} from 'aggro/types.js' */

/** @type {(replay: Replay, moment: Moment) => Record<string, string>} */
export const addressOf = (replay, { tick, who }) => ({ at: seconds(replay, tick), ...(who && { who }) });

export class MomentList {
  /**
   * Those that the list shows, in order of time.
   * @type {Moment[]}
   */
  moments = [];
  /** @type {HTMLAnchorElement[]} */
  #links = [];
  /** @type {HTMLAnchorElement | undefined} */
  #current;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onFilter
   */
  constructor(root, onFilter) {
    this.list = part(root, 'div', '.moments');
    this.filter = part(root, 'input', '.only-chosen');
    this.filter.addEventListener('change', onFilter);
    this.list.addEventListener('keydown', (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const index = this.#links.findIndex((link) => link === event.target) + (step ?? 0);
      const moment = this.moments[index];
      if (!step || !moment) return;
      event.preventDefault();
      this.#view?.pick(moment);
      this.#links[this.moments.indexOf(moment)]?.focus();
    });
  }

  /** @param {View} view */
  setUp(view) {
    const { replay, who } = view;
    const moments = replay.moments.filter((moment) => !this.filter.checked || moment.who === who);
    this.#view = view;
    // A list that is the same keeps its focus and its scrolling.
    if (moments.length && moments.length === this.moments.length && moments.every((it, at) => it === this.moments[at])) return;
    this.moments = moments;
    this.list.replaceChildren();
    this.#links = moments.map((moment) => {
      const link = element(this.list, 'a', `moment ${moment.kind}`);
      link.href = `#${new URLSearchParams({ variant: replay.variant, run: String(replay.run), ...addressOf(replay, moment) })}`;
      link.tabIndex = -1;
      element(link, 'time', '', seconds(replay, moment.tick));
      element(link, 'b', '', MARKS[moment.kind].sign).style.color = `var(--${MARKS[moment.kind].tone})`;
      element(link, 'span', '', moment.label);
      return link;
    });
    if (!moments.length) element(this.list, 'p', 'note', 'None.');
  }

  /**
   * Marks the latest moment so far, which is also the one that the Tab key reaches.
   * @param {number} tick
   */
  show(tick) {
    const exact = this.moments.findIndex((moment) => moment.tick === tick && moment.who === this.#view?.who);
    const index = exact >= 0 ? exact : this.moments.findLastIndex((moment) => moment.tick <= tick);
    const link = this.#links[Math.max(index, 0)];
    if (link !== this.#current) {
      this.#current?.removeAttribute('aria-current');
      this.#current?.setAttribute('tabindex', '-1');
      this.#current = link;
    }
    if (!link) return;
    link.tabIndex = 0;
    link.setAttribute('aria-current', String(this.moments[index]?.tick === tick));
    const below = link.offsetTop - this.list.scrollTop;
    if (below < 0 || below + link.offsetHeight > this.list.clientHeight) this.list.scrollTop = link.offsetTop - this.list.clientHeight / 3;
  }
}

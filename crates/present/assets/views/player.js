// One run's replay. Whom and which tick it shows is kept in the address; which run, is up to the page.

import * as address from 'aggro/address.js';
import { element, part } from 'aggro/dom.js';
import { FightMap } from 'aggro/map.js';
import { MomentList, addressOf } from 'aggro/moments.js';
import { pacingCharts } from 'aggro/pacing.js';
import { seconds } from 'aggro/series.js';
import { describeThinning } from 'aggro/thinning.js';
import { threatCharts } from 'aggro/threat.js';
import { Transport } from 'aggro/transport.js';
import { Why } from 'aggro/why.js';

/** @import {Panel} from 'aggro/chart.js' */
/** @import {Moment, Replay, View} from 'aggro/types.js' */
/** @import {Explainer} from 'aggro/why.js' */

/**
 * The creature with the most to tell.
 * @param {Replay} replay
 */
function liveliest({ creatures, moments }) {
  const counts = new Map(creatures.map(({ name }) => [name, 0]));
  for (const { who } of moments) {
    if (who && counts.has(who)) counts.set(who, (counts.get(who) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1])[0]?.[0] ?? null;
}

/** @type {(replay: Replay, name: string | null) => boolean} */
const isCreature = ({ stage, members, directors, creatures }, name) =>
  creatures.some((it) => it.name === name) ||
  (![...members, ...directors].some((it) => it.name === name) && stage.kinds.some((kind) => name?.startsWith(`${kind.name}#`)));

export class Player {
  /** @type {View | null} */
  #view = null;
  /** @type {Panel[]} */
  #charts = [];

  /** @param {Explainer} [explainer] */
  constructor(explainer) {
    const root = (this.root = part(document, 'div', '#replay'));
    this.chooser = part(root, 'select', '.who');
    this.transport = new Transport(root, () => this.#moved(), (direction) => this.#step(direction));
    this.map = new FightMap(root);
    this.list = new MomentList(root, () => this.#draw());
    this.why = new Why(root, explainer);
    this.chooser.addEventListener('change', () => this.#view?.choose(this.chooser.value));
    // Paper is always light, so this also changes when a dark page is printed.
    matchMedia('screen and (prefers-color-scheme: dark)').addEventListener('change', () => this.#draw());
    let width = root.clientWidth;
    new ResizeObserver(() => {
      if (width !== (width = root.clientWidth)) requestAnimationFrame(() => this.#draw());
    }).observe(root);
  }

  /**
   * Shows this run as the address says. Call it again whenever the address has changed.
   * @param {Replay} replay
   * @param {Replay | null} ghost
   */
  show(replay, ghost = null) {
    const before = this.#view;
    const tick = Math.round(Number(address.get('at')) * replay.rate) || 0;
    const { who, creature } = this.#subjects(replay, tick);
    /** @type {View} */
    const view = {
      replay, ghost, who, creature,
      span: before?.span && before.span[0] <= tick && tick <= before.span[1] ? before.span : null,
      seek: (to) => this.transport.seek(to),
      pick: (moment) => address.go(addressOf(replay, moment)),
      choose: (name) => address.go({ who: name, creature: isCreature(replay, name) ? null : creature }),
      zoom: (span) => {
        view.span = span;
        this.#draw();
      },
    };
    this.#view = view;
    if (before?.replay === replay && tick !== Math.floor(this.transport.tick)) this.transport.pause();
    this.#draw(tick);
  }

  /** For a page that goes on to another scenario. */
  reset() {
    this.transport.pause();
    this.map.resetZoom();
    this.#view = null;
  }

  /**
   * A link to a failure names nobody, and the failure's moment says whom to look at.
   * @param {Replay} replay
   * @param {number} tick
   */
  #subjects(replay, tick) {
    const failure = replay.moments.find((moment) => moment.tick === tick && moment.kind === 'failure');
    if (!address.get('who') && address.get('at') && failure?.who) address.note({ who: failure.who });
    const wanted = address.get('who');
    const creature = [wanted, address.get('creature'), this.#view?.creature ?? null].find((it) => isCreature(replay, it)) ?? liveliest(replay);
    const isOther = [...replay.members, ...replay.directors].some((it) => it.name === wanted);
    if (wanted && (isOther || wanted === creature)) return { who: wanted, creature };
    // A fight with a director and only spawns is about its pacing.
    const isAboutPacing = replay.directors.length && (!creature || creature.includes('#'));
    return { who: isAboutPacing ? replay.directors[0].name : creature, creature };
  }

  #draw(tick = this.transport.tick) {
    const view = this.#view;
    if (!view) return;
    const [threat, pacing] = [part(this.root, 'div', '.threat'), part(this.root, 'div', '.pacing')];
    // Measuring the new charts while the old ones are gone would make the page jump.
    this.root.style.minHeight = `${this.root.offsetHeight}px`;
    this.#charts.forEach((chart) => chart.destroy());
    [threat, pacing].forEach((holder) => holder.replaceChildren());
    part(this.root, 'div', '.panes').classList.toggle('of-director', view.replay.directors.some((it) => it.name === view.who));
    // The map decides how much room the charts have.
    [this.map, this.list, this.transport].forEach((panel) => panel.setUp(view));
    this.#charts = [...threatCharts(threat, view), ...view.replay.directors.flatMap((it) => pacingCharts(pacing, view, it))];
    if (!this.#charts.length) element(threat, 'p', 'note', 'There is no creature and no director.');
    this.#fillChooser(view);
    part(this.root, 'p', '.thinned').textContent = describeThinning(view);
    this.transport.set(tick);
    this.#showTick(view);
    this.root.style.minHeight = '';
  }

  /** @param {View} view */
  #fillChooser({ replay, who, creature }) {
    const names = (/** @type {{name: string}[]} */ all) => all.map(({ name }) => name);
    const creatures = [...new Set([...names(replay.creatures), ...(creature ? [creature] : [])])];
    this.chooser.replaceChildren();
    for (const [label, all] of Object.entries({ Creatures: creatures, Directors: names(replay.directors), Party: names(replay.members) })) {
      if (!all.length) continue;
      const group = Object.assign(element(this.chooser, 'optgroup'), { label });
      group.append(...all.map((name) => new Option(name, name, false, name === who)));
    }
  }

  /** @param {View} view */
  #showTick(view) {
    const { tick, isPlaying } = this.transport;
    this.map.show(tick);
    [...this.#charts, this.list].forEach((panel) => panel.show(Math.floor(tick)));
    this.why.show(view, Math.floor(tick), isPlaying);
  }

  #moved() {
    if (!this.#view) return;
    address.note({ at: seconds(this.#view.replay, Math.floor(this.transport.tick)) });
    this.#showTick(this.#view);
  }

  /** @param {number} direction */
  #step(direction) {
    const isBeyond = (/** @type {Moment} */ moment) => (moment.tick - this.transport.tick) * direction > 0;
    const moment = direction > 0 ? this.list.moments.find(isBeyond) : this.list.moments.findLast(isBeyond);
    if (moment) this.#view?.pick(moment);
  }
}

// The chart of one creature's threat.

import { makeChart } from 'aggro/chart.js';
import { colour, element } from 'aggro/dom.js';
import { targetsOf } from 'aggro/frames.js';
import { NONE, column, rowAt, stretches } from 'aggro/series.js';

/** @import {Line, Panel} from 'aggro/chart.js' */
/** @import {Band} from 'aggro/chart_marks.js' */
/** @import {Creature, Replay, Row, View} from 'aggro/types.js' */

const [TARGET, GROUNDS, HOME, FIRST_THREAT] = [1, 2, 3, 5];
// In a raid, only the members with the most threat are named.
const MOST_NAMED = 8;
const NOTES = {
  table: 'To take it, pass the dashed line in melee, or the dotted one from afar.',
  journey: 'A Journey creature has no switch thresholds. A pale stretch is weak aggro.',
  nearest: 'It keeps no threat, and goes for whoever is nearest.',
};

/** @type {(replay: Replay, row: Row) => boolean} */
const isForced = (replay, row) => ['taunted', 'fixated'].includes(replay.grounds[row[GROUNDS]]);

/**
 * Where a creature's leash is tied on this tick, in blocks.
 * @param {Creature} creature
 * @param {number} tick
 */
export const homeOf = (creature, tick) => rowAt(creature.series.rows, tick)?.slice(HOME, HOME + 2).map((it) => it / 100);

/**
 * @param {Replay} replay
 * @param {Row[]} rows
 * @param {string | null} who
 * @returns {Line[]}
 */
function memberLines(replay, rows, who) {
  const peaks = replay.members.map((_, index) => rows.reduce((most, row) => Math.max(most, row[FIRST_THREAT + index] ?? NONE), NONE));
  const holders = new Set(rows.map((row) => row[TARGET]));
  const ranking = [...peaks.keys()].sort((one, other) => +holders.has(other) - +holders.has(one) || peaks[other] - peaks[one]);
  return replay.members.flatMap(({ name, colour }, index) => {
    const look = ranking.indexOf(index) < MOST_NAMED || name === who ? undefined : 'minor';
    return peaks[index] === NONE ? [] : [{ label: name, colour, rows, value: column(FIRST_THREAT + index), end: replay.end, look }];
  });
}

/**
 * No amount of threat takes a creature whose target is forced, so these lines break off there.
 * @param {Replay} replay
 * @param {Creature} creature
 * @returns {Line[]}
 */
function thresholdLines(replay, { ratios, series: { rows } }) {
  return (ratios ?? []).map((ratio, index) => ({
    label: `${['melee', 'ranged'][index]} ×${ratio / 10000}`,
    colour: colour('faint'),
    dash: [[7, 4], [2, 3]][index],
    rows,
    end: replay.end,
    value(row) {
      const held = row[TARGET] === NONE || isForced(replay, row) ? NONE : row[FIRST_THREAT + row[TARGET]];
      return held === NONE ? null : Math.floor((held * ratio) / 10000);
    },
  }));
}

/**
 * @param {Replay} replay
 * @param {Row[]} rows
 * @returns {Band[]}
 */
function holderBands(replay, rows) {
  return stretches(rows, [TARGET, GROUNDS], replay.end).filter(({ row }) => row[TARGET] !== NONE).map(({ from, to, row }) => {
    const [{ name, colour }, grounds] = [replay.members[row[TARGET]], replay.grounds[row[GROUNDS]]];
    const look = isForced(replay, row) ? 'forced' : grounds === 'weak' ? 'weak' : undefined;
    return { from, to, colour, look, label: look ? `${name}, ${grounds}` : name };
  });
}

/**
 * The ticks around a fight that would be a sliver on the whole run's axis.
 * @param {Band[]} bands
 * @param {Replay} replay
 * @returns {[number, number] | undefined}
 */
function briefFight(bands, { rate, end }) {
  const [from, to] = [bands[0]?.from ?? 0, bands.at(-1)?.to ?? end];
  return to - from < end / 5 ? [Math.max(from - 2 * rate, 0), Math.min(to + 2 * rate, end)] : undefined;
}

/**
 * @param {HTMLElement} parent
 * @param {View} view
 * @returns {Panel[]}
 */
export function threatCharts(parent, view) {
  const { replay, ghost, creature: name, who } = view;
  if (!name) return [];
  const creature = replay.creatures.find((it) => it.name === name);
  const rows = creature?.series.rows ?? targetsOf(replay, name);
  const own = memberLines(replay, rows, who);
  const saved = ghost?.creatures.find((it) => it.name === name);
  const ghosts = ghost && saved ? memberLines(ghost, saved.series.rows, who).filter((line) => !line.look) : [];
  /** @type {Line[]} */
  const faint = ghosts.map((line) => ({ ...line, look: 'ghost' }));
  const lines = [...faint, ...own, ...(creature && own.length ? thresholdLines(replay, creature) : [])];
  const bands = holderBands(replay, rows);
  const during = briefFight(bands, replay);
  const isOfAMember = (/** @type {string | null} */ subject) => replay.members.some((member) => member.name === subject);
  const moments = replay.moments.filter((it) => it.who === name || it.kind === 'failure' || isOfAMember(it.who));
  const title = `${own.length ? 'Threat on' : 'Target of'} ${name}${during && !view.span ? ', during its fight' : ''}`;
  const chart = makeChart(parent, view, { title, lines, height: who === name ? 290 : 220, bands, during, moments });
  const notes = [
    bands.length ? 'The strip shows who held it.' : 'It never had a target.',
    creature ? NOTES[creature.mind] : 'The page had no room for its threat.',
    bands.some((band) => band.look === 'forced') ? 'Where the strip is underlined, a taunt or a fixation decides, and threat does not.' : '',
    faint.length ? 'The faint lines are with the saved values.' : '',
  ];
  element(parent, 'p', 'note', notes.join(' ').trim());
  return [chart];
}

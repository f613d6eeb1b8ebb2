// The charts of one director.

import { makeChart } from 'aggro/chart.js';
import { colour } from 'aggro/dom.js';
import { column, stretches } from 'aggro/series.js';

/** @import {Line, Panel} from 'aggro/chart.js' */
/** @import {Director, Replay, View} from 'aggro/types.js' */

const [PHASE, ALIVE, WANTED, BUDGET, FIRST_INTENSITY] = [1, 2, 3, 4, 5];
const MOST_NAMED = 8;

/**
 * @param {Replay} replay
 * @param {Director} director
 * @param {'ghost'} [look]
 * @returns {Line[]}
 */
function intensities({ members, end }, { series: { rows } }, look) {
  return members
    .map(({ name, colour }, index) => ({ label: name, colour, rows, end, value: column(FIRST_INTENSITY + index) }))
    .filter((line) => rows.some((row) => line.value(row) !== null))
    .map((line, index) => ({ ...line, look: look ?? (index < MOST_NAMED ? undefined : 'minor') }));
}

/**
 * @param {HTMLElement} parent
 * @param {View} view
 * @param {Director} director
 * @returns {Panel[]}
 */
export function pacingCharts(parent, view, director) {
  const { replay, ghost } = view;
  const shared = { rows: director.series.rows, end: replay.end };
  const bands = stretches(shared.rows, [PHASE], replay.end).map(({ from, to, row }) => {
    const label = replay.phases[row[PHASE]];
    return { from, to, label, colour: colour(`phase-${label}`) || colour('faint') };
  });
  const saved = ghost?.directors.find((it) => it.name === director.name);
  const lines = [
    ...(ghost && saved ? intensities(ghost, saved, 'ghost') : []),
    ...intensities(replay, director),
    { ...shared, label: 'peak threshold', colour: colour('faint'), dash: [7, 4], value: () => director.peak },
    { ...shared, label: 'fade threshold', colour: colour('faint'), dash: [2, 3], value: () => director.fade },
  ];
  const population = [
    { ...shared, label: 'alive', colour: colour('bad'), value: column(ALIVE) },
    { ...shared, label: 'wanted', colour: colour('faint'), dash: [7, 4], value: column(WANTED) },
    { ...shared, label: 'budget (right axis)', colour: colour('accent'), dash: [2, 3], isOnTheRight: true, value: column(BUDGET, 1000) },
  ];
  const memberNames = new Set(replay.members.map((member) => member.name));
  const moments = replay.moments.filter(
    ({ who, kind }) => who === director.name || ['failure', 'spawn'].includes(kind) || memberNames.has(who ?? ''),
  );
  return [
    makeChart(parent, view, { title: `Intensity and phases of ${director.name}`, lines, bands, hasTallBands: true, height: 200, moments }),
    makeChart(parent, view, { title: `Population of ${director.name}`, lines: population, height: 110 }),
  ];
}

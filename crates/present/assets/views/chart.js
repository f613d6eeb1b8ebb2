// One chart over the time of the replay. A click seeks, a drag zooms, and pointing at it gives its numbers.

import { MARKS, MARKS_HEIGHT, STRIP_HEIGHT, drawBands, drawMarks } from 'aggro/chart_marks.js';
import { colour, element, font, tooltip } from 'aggro/dom.js';
import { rowAt, seconds } from 'aggro/series.js';

/** @import {Band} from 'aggro/chart_marks.js' */
/** @import {Moment, Row, View} from 'aggro/types.js' */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {string} colour
 * @property {Row[]} rows
 * @property {(row: Row) => number | null} value
 * @property {number} end The last tick on which it has a value.
 * @property {number[]} [dash]
 * @property {boolean} [isOnTheRight]
 * @property {'ghost' | 'minor'} [look] Such a line is faint, and is not in the legend.
 */

/**
 * @typedef {object} Plan Without lines, only the strip and the time axis are drawn.
 * @property {string} title
 * @property {Line[]} lines
 * @property {number} height
 * @property {Band[]} [bands]
 * @property {boolean} [hasTallBands]
 * @property {Moment[]} [moments]
 * @property {[number, number]} [during] The ticks to show if nobody has zoomed.
 * @typedef {{show: (tick: number) => void, destroy: () => void}} Panel
 */

const BARE_HEIGHT = 76;
const CLICK_REACH = 8;
const MOST_IN_A_TOOLTIP = 8;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** @type {(line: Line, tick: number) => number | null} */
function valueAt(line, tick) {
  const row = tick <= line.end ? rowAt(line.rows, tick) : undefined;
  return row ? line.value(row) : null;
}

/**
 * The ticks at which any line changes. A line stops at its last point, so each change also has a point just before it.
 * @param {Line[]} lines
 * @param {[number, number]} span
 */
function ticksOf(lines, [start, end]) {
  const ticks = new Set([start, end, ...lines.map((line) => line.end)]);
  for (const rows of new Set(lines.map((line) => line.rows))) {
    const own = lines.filter((line) => line.rows === rows);
    rows.forEach((row, at) => {
      ticks.add(row[0]);
      if (at && own.some((line) => line.value(row) === null && line.value(rows[at - 1]) !== null)) ticks.add(row[0] - 0.01);
    });
  }
  return [...ticks].filter((tick) => start <= tick && tick <= end).sort((one, other) => one - other);
}

/**
 * Our own, so that it shows dashes and follows the replay. Returns where each line's value goes.
 * @param {HTMLElement} parent
 * @param {Line[]} lines
 * @param {Moment[]} moments
 */
function makeLegend(parent, lines, moments) {
  const legend = element(parent, 'div', 'legend');
  const readings = lines.map((line) => {
    const entry = element(legend, 'span');
    element(entry, 'i').style.borderTop = `3px ${line.dash ? (line.dash[0] > 3 ? 'dashed' : 'dotted') : 'solid'} ${line.colour}`;
    entry.append(`${line.label} `);
    return element(entry, 'b');
  });
  for (const [kind, { sign, word, tone }] of Object.entries(MARKS)) {
    if (!moments.some((moment) => moment.kind === kind)) continue;
    const entry = element(legend, 'span', 'note');
    element(entry, 'strong', '', sign).style.color = `var(--${tone})`;
    entry.append(` ${word}`);
  }
  return readings;
}

/**
 * @param {Plan} plan
 * @param {number} rate
 * @param {[number, number]} span
 * @returns {Omit<uPlot.Options, 'width'>}
 */
function optionsOf({ lines, height, bands, hasTallBands = false, moments = [] }, rate, [start, end]) {
  const axis = { stroke: colour('faint'), font: font(11), grid: { stroke: colour('rule'), width: 1 }, ticks: { show: false } };
  /** @type {uPlot.Axis} */
  const amounts = { ...axis, size: 46, gap: 5, values: (_, splits) => splits.map((it) => (it % 1 ? '' : compact.format(it))) };
  /** @type {uPlot.Scale} */
  const fromZero = { range: (_, __, most) => [0, most > 0 ? most * 1.05 : 1] };
  const hasRightAxis = lines.some((line) => line.isOnTheRight);
  /** @type {(plot: uPlot) => (tick: number) => number} */
  const placeIn = (plot) => (tick) => plot.valToPos(tick / rate, 'x', true);
  return {
    height: lines.length ? height : BARE_HEIGHT,
    padding: [bands ? STRIP_HEIGHT + MARKS_HEIGHT + 2 : 8, hasRightAxis ? 0 : 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: true, y: false, setScale: false, dist: CLICK_REACH } },
    scales: { x: { time: false, range: [start / rate, end / rate] }, y: fromZero, right: fromZero },
    axes: [
      { ...axis, size: 26, gap: 5, space: 64, values: (_, splits) => splits.map((value) => `${value} s`) },
      lines.length ? amounts : { ...amounts, values: () => [], grid: { show: false } },
      ...(hasRightAxis ? [{ ...amounts, scale: 'right', side: 1, grid: { show: false } }] : []),
    ],
    series: [{}, ...lines.map((line) => ({
      stroke: line.colour,
      dash: line.dash,
      width: line.dash || line.look === 'minor' ? 1.25 : 2,
      alpha: line.look === 'ghost' ? 0.25 : line.look === 'minor' ? 0.5 : 1,
      scale: line.isOnTheRight ? 'right' : 'y',
      paths: uPlot.paths.stepped?.({ align: 1 }),
      points: { show: false },
    }))],
    hooks: {
      drawAxes: [(plot) => drawBands(plot, placeIn(plot), bands ?? [], hasTallBands)],
      draw: [(plot) => drawMarks(plot, placeIn(plot), moments)],
    },
  };
}

/**
 * @param {HTMLElement} parent
 * @param {View} view
 * @param {Plan} plan
 * @returns {Panel}
 */
export function makeChart(parent, view, plan) {
  const { replay } = view;
  const { lines, bands, moments = [] } = plan;
  const span = view.span ?? plan.during ?? [0, Math.max(replay.end, view.ghost?.end ?? 0, 1)];
  const [start, end] = span;
  const heading = element(parent, 'h3', '', plan.title);
  if (view.span) element(heading, 'button', 'small', 'Show all').addEventListener('click', () => view.zoom(null));
  const current = element(heading, 'span', 'current');
  const holder = element(parent, 'div', 'chart');
  const ticks = ticksOf(lines, span);
  const options = { ...optionsOf(plan, replay.rate, span), width: holder.clientWidth };
  const data = lines.map((line) => ticks.map((tick) => valueAt(line, tick)));
  const plot = new uPlot(options, [ticks.map((tick) => tick / replay.rate), ...data], holder);
  const cursor = element(plot.over, 'div', 'now');
  const named = lines.filter((line) => !line.look);
  const readings = makeLegend(parent, named, moments);

  /** @type {(pixels: number) => number} */
  const tickAt = (pixels) => Math.round(start + Math.min(Math.max(pixels / plot.over.clientWidth, 0), 1) * (end - start));
  /** @param {MouseEvent} event */
  function pointedAt(event) {
    const tick = tickAt(event.clientX - plot.over.getBoundingClientRect().left);
    /** @type {(moment: Moment) => number} */
    const away = (moment) => (Math.abs(moment.tick - tick) / (end - start)) * plot.over.clientWidth;
    const [moment] = moments.filter((it) => away(it) <= CLICK_REACH).sort((one, other) => away(one) - away(other));
    return { tick: moment?.tick ?? tick, moment };
  }
  (plot.hooks.setSelect ??= []).push(({ select: { left, width } }) => {
    // The chart is replaced only once the library has finished with this event.
    if (tickAt(left + width) > tickAt(left)) setTimeout(view.zoom, 0, [tickAt(left), tickAt(left + width)]);
  });
  holder.addEventListener('click', (event) => {
    const { tick, moment } = pointedAt(event);
    if (moment) view.pick(moment);
    else view.seek(tick);
  });
  holder.addEventListener('mousemove', (event) => {
    const [{ tick, moment }, box] = [pointedAt(event), holder.getBoundingClientRect()];
    const values = lines.filter((line) => line.look !== 'ghost').map((line) => ({ line, value: valueAt(line, tick) ?? -1 }));
    const highest = values.filter((it) => it.value >= 0).sort((one, other) => other.value - one.value).slice(0, MOST_IN_A_TOOLTIP);
    const texts = highest.map(({ line, value }) => `${line.label}  ${value.toLocaleString('en')}`);
    tooltip(holder, [`${seconds(replay, tick)} s  ${moment?.label ?? ''}`, ...texts], event.clientX - box.left, event.clientY - box.top);
  });
  holder.addEventListener('mouseleave', () => tooltip(holder, []));

  return {
    show(tick) {
      cursor.hidden = tick < start || tick > end;
      cursor.style.left = `${(100 * (tick - start)) / (end - start)}%`;
      // Narrow bands have no room for their labels.
      const holds = (/** @type {Band} */ band) => band.from <= tick && (tick < band.to || band.to === replay.end);
      current.textContent = bands?.findLast(holds)?.label ?? '';
      named.forEach((line, index) => (readings[index].textContent = valueAt(line, tick)?.toLocaleString('en') ?? '–'));
    },
    destroy: () => plot.destroy(),
  };
}

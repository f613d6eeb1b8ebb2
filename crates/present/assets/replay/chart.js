/* global NONE, uPlot, colour, element, lastAtOrBefore */
/* exported makeChart */

const STRIP_HEIGHT = 20;
const BARE_HEIGHT = 66;
const CLICK_REACH = 8;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

// Labelled bands in a strip above the plot, and behind it too if `tall`.
function drawBands(plot, rate, bands, tall) {
  const { ctx, bbox } = plot;
  const height = STRIP_HEIGHT * uPlot.pxRatio;
  const top = bbox.top - height - 8 * uPlot.pxRatio;
  ctx.save();
  Object.assign(ctx, { font: `${12 * uPlot.pxRatio}px system-ui, sans-serif`, textAlign: 'left', textBaseline: 'middle' });
  for (const band of bands) {
    const [left, right] = [band.from, band.to].map((tick) => plot.valToPos(tick / rate, 'x', true));
    Object.assign(ctx, { fillStyle: band.colour, globalAlpha: 0.1 });
    if (tall) ctx.fillRect(left, bbox.top, right - left, bbox.height);
    ctx.globalAlpha = 0.45;
    ctx.fillRect(left, top, Math.max(right - left - 1, 1), height);
    Object.assign(ctx, { fillStyle: colour('ink'), globalAlpha: 1 });
    if (ctx.measureText(band.label).width + 6 < right - left) ctx.fillText(band.label, left + 4, top + height / 2);
  }
  ctx.restore();
}

function drawMarkers(plot, rate, moments) {
  const { ctx, bbox } = plot;
  const size = 5 * uPlot.pxRatio;
  ctx.save();
  ctx.fillStyle = colour('ink');
  for (const moment of moments) {
    const x = plot.valToPos(moment.tick / rate, 'x', true);
    ctx.beginPath();
    ctx.moveTo(x - size, bbox.top - 1.5 * size);
    ctx.lineTo(x + size, bbox.top - 1.5 * size);
    ctx.lineTo(x, bbox.top);
    ctx.fill();
  }
  ctx.restore();
}

// Our own, so that it shows dashes and follows the shared cursor.
function makeLegend(parent, lines) {
  const legend = element(parent, 'div', 'legend');
  return lines.map((line) => {
    const entry = element(legend, 'span');
    const style = line.dash ? (line.dash[0] > 3 ? 'dashed' : 'dotted') : 'solid';
    element(entry, 'i').style.borderTop = `3px ${style} ${line.colour}`;
    entry.append(`${line.label} `);
    return element(entry, 'b');
  });
}

// A line stops at its last point, so a value that holds until a gap or the end needs a point there.
function withHeldEnds(rows, end) {
  return rows.flatMap((row, at) => {
    const next = rows[at + 1];
    if (next && !next.some((value, index) => value === NONE && row[index] !== NONE)) return [row];
    return [row, [next ? next[0] - 0.01 : end, ...row.slice(1)]];
  });
}

// Without lines, only the strip and the time axis are drawn.
// `view` has the replay, and `seek` and `pick` to move the cursor to a tick or a turning point.
function makeChart(parent, view, { title, rows, lines, height, bands, tall, moments = [], during }) {
  const { rate } = view.replay;
  const [start, end] = during ?? [0, Math.max(view.replay.end, 1)];
  const current = element(element(parent, 'h3', '', title), 'span', 'current');
  const holder = element(parent, 'div', 'chart');
  const drawn = withHeldEnds(rows, end);
  const axis = { stroke: colour('faint'), grid: { stroke: colour('rule'), width: 0.5 }, ticks: { show: false } };
  const paths = uPlot.paths.stepped({ align: 1 });
  const toSeries = (line) => ({
    stroke: line.colour, dash: line.dash, width: line.dash ? 1.25 : 2, scale: line.scale ?? 'y', paths, points: { show: false },
  });
  const fromZero = { range: (_, least, most) => [0, most > 0 ? most * 1.05 : 1] };
  const amounts = { ...axis, size: 50, values: (_, splits) => splits.map((value) => (value % 1 ? '' : compact.format(value))) };
  const hasRightAxis = lines.some((line) => line.scale);
  const options = {
    width: holder.clientWidth,
    height: lines.length ? height : BARE_HEIGHT,
    padding: [bands ? STRIP_HEIGHT + 10 : 8, hasRightAxis ? 0 : 50, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [start / rate, end / rate] }, y: fromZero, right: fromZero },
    axes: [
      { ...axis, size: 26, values: (_, splits) => splits.map((value) => `${value} s`), space: 70 },
      lines.length ? amounts : { ...amounts, values: () => [], grid: { show: false } },
      ...(hasRightAxis ? [{ ...amounts, scale: 'right', side: 1, grid: { show: false } }] : []),
    ],
    series: [{}, ...lines.map(toSeries)],
    hooks: {
      drawAxes: [(plot) => drawBands(plot, rate, bands ?? [], tall)],
      draw: [(plot) => drawMarkers(plot, rate, moments)],
    },
  };
  const plot = new uPlot(options, [drawn.map((row) => row[0] / rate), ...lines.map((line) => drawn.map(line.value))], holder);
  const cursor = element(plot.over, 'div', 'now');
  const readings = makeLegend(parent, lines);

  holder.addEventListener('click', (event) => {
    const box = plot.over.getBoundingClientRect();
    const tick = start + ((event.clientX - box.left) / box.width) * (end - start);
    const away = (moment) => (Math.abs(moment.tick - tick) / (end - start)) * box.width;
    const [nearest] = moments.filter((moment) => away(moment) <= CLICK_REACH).sort((a, b) => away(a) - away(b));
    if (nearest) view.pick(nearest);
    else view.seek(Math.round(tick));
  });

  return {
    show(tick) {
      cursor.hidden = tick < start || tick > end;
      cursor.style.left = `${(100 * (tick - start)) / (end - start)}%`;
      // Narrow bands have no room for their labels.
      if (bands) current.textContent = bands.findLast((band) => band.from <= tick && tick <= band.to)?.label ?? '';
      const row = rows[lastAtOrBefore(rows, tick)];
      lines.forEach((line, index) => {
        readings[index].textContent = (row[0] <= tick ? line.value(row) : null)?.toLocaleString('en') ?? '–';
      });
    },
    destroy: () => plot.destroy(),
  };
}

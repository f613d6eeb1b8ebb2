/* global colour, column, makeChart, memberColour, spans */
/* exported pacingCharts */

const [PHASE, ALIVE, WANTED, BUDGET, FIRST_INTENSITY] = [1, 2, 3, 4, 5];
const PHASE_COLOURS = { build_up: 'series-6', peak: 'series-4', fade: 'series-3', relax: 'series-2' };

function pacingCharts(parent, view, director) {
  const { members, phases, end } = view.replay;
  const { rows } = director.series;
  const bands = spans(rows, PHASE, end).map((span) => {
    const label = phases[span.value];
    return { ...span, label, colour: colour(PHASE_COLOURS[label] ?? 'series-7') };
  });
  const intensities = members
    .map((label, index) => ({ label, colour: memberColour(index), value: column(FIRST_INTENSITY + index) }))
    .filter((line) => rows.some((row) => line.value(row) !== null));
  const thresholds = [
    { label: 'peak threshold', colour: colour('ink'), dash: [7, 4], value: () => director.peak },
    { label: 'fade threshold', colour: colour('ink'), dash: [2, 3], value: () => director.fade },
  ];
  const population = [
    { label: 'alive', colour: colour('bad'), value: column(ALIVE) },
    { label: 'wanted', colour: colour('ink'), dash: [7, 4], value: column(WANTED) },
    { label: 'budget (right axis)', colour: colour('good'), dash: [2, 3], scale: 'right', value: column(BUDGET, 1000) },
  ];
  return [
    makeChart(parent, view, {
      title: `Intensity and phases of ${director.name}`,
      rows, bands, tall: true, height: 200, lines: [...intensities, ...thresholds], moments: director.moments.kept,
    }),
    makeChart(parent, view, { title: `Population of ${director.name}`, rows, height: 130, lines: population }),
  ];
}

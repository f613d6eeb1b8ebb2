/* global NONE, colour, column, element, makeChart, memberColour, spans */
/* exported threatCharts */

const TARGET = 1;
const FIRST_THREAT = 2;
const THREAT_NOTES = {
  table: 'The strip shows who held it. To take it, pass the dashed line in melee, or the dotted one from afar.',
  journey: 'The strip shows who held it. A Journey creature has no switch thresholds.',
  nearest: 'The strip shows who held it. It keeps no threat, and goes for whoever is nearest.',
};

function thresholdLine(name, ratio, dash) {
  const value = (row) => {
    const held = row[TARGET] === NONE ? NONE : row[FIRST_THREAT + row[TARGET]];
    return held === NONE ? null : Math.floor((held * ratio) / 10000);
  };
  return { label: `${name} ×${ratio / 10000}`, colour: colour('ink'), dash, value };
}

// The seconds around a fight that would be a sliver on the whole run's axis.
function briefLife(rows, { rate, end }) {
  const last = rows.at(-1);
  const [from, to] = [rows[0][0], last[TARGET] === NONE ? last[0] : end];
  return to - from < end / 5 ? [Math.max(from - rate, 0), Math.min(to + rate, end)] : undefined;
}

function threatCharts(parent, view, creature) {
  if (!creature) return [];
  const { members, end } = view.replay;
  const { rows } = creature.series;
  const lines = members
    .map((label, index) => ({ label, colour: memberColour(index), value: column(FIRST_THREAT + index) }))
    .filter((line) => rows.some((row) => line.value(row) !== null));
  if (creature.ratios) {
    lines.push(thresholdLine('melee', creature.ratios[0], [7, 4]), thresholdLine('ranged', creature.ratios[1], [2, 3]));
  }
  const bands = spans(rows, TARGET, end)
    .filter((span) => span.value !== NONE)
    .map((span) => ({ ...span, label: members[span.value], colour: memberColour(span.value) }));
  const during = briefLife(rows, view.replay);
  const subject = lines.length ? `Threat, as ${creature.name} perceives it` : `Target of ${creature.name}`;
  const title = `${subject}${during ? ' (zoomed to its fight)' : ''}`;
  const height = view.replay.directors.length ? 240 : 400;
  const chart = makeChart(parent, view, { title, rows, lines, height, bands, during, moments: creature.moments.kept });
  element(parent, 'p', 'note', THREAT_NOTES[creature.mind]);
  return [chart];
}

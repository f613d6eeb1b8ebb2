/* exported NONE, part, element, colour, memberColour, seconds, lastAtOrBefore, column, spans */

const NONE = -1;

const part = (selector) => document.querySelector(`#replay ${selector}`);

function element(parent, tag, className = '', text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const memberColour = (index) => colour(`series-${index % 8}`);

const seconds = (replay, tick) => `${(tick / replay.rate).toFixed(2)} s`;

// The first row, if all are later.
function lastAtOrBefore(rows, value, key = (row) => row[0]) {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (key(rows[middle]) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

const column = (index, unit = 1) => (row) => (row[index] === NONE ? null : row[index] / unit);

// The stretches of time over which a column keeps its value.
function spans(rows, index, end) {
  const starts = rows.filter((row, at) => at === 0 || row[index] !== rows[at - 1][index]);
  return starts.map((row, at) => ({ from: row[0], to: starts[at + 1]?.[0] ?? end, value: row[index] }));
}

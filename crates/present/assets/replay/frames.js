/* global lastAtOrBefore */
/* exported actorsAt, extent, hasShields */

const ACTOR_COLUMNS = 10;
// A wider splash, in hundredths of a block, may run off the picture rather than shrink the fight to a dot.
const WIDEST_FRAMED = 1500;

// By slot, with positions in blocks.
function actorsIn(replay, row) {
  const actors = new Map();
  for (let at = 1; at < row.length; at += ACTOR_COLUMNS) {
    const [slot, kindIndex, number, x, y, degrees, health, state, target, shield] = row.slice(at, at + ACTOR_COLUMNS);
    const kind = replay.stage.kinds[kindIndex];
    actors.set(slot, {
      slot, kind, health, target, shield,
      name: number ? `${kind.name}#${number}` : kind.name,
      x: x / 100,
      y: y / 100,
      facing: (degrees * Math.PI) / 180,
      state: replay.states[state],
      isMember: slot < replay.members.length,
    });
  }
  return actors;
}

function actorsAt(replay, tick) {
  const { rows, stride } = replay.stage.frames;
  const index = lastAtOrBefore(rows, tick);
  const actors = actorsIn(replay, rows[index]);
  const next = rows[index + 1];
  if (!next) return actors;
  // Frames in which nothing changed are left out, so any movement began within one stride of the next.
  const from = Math.max(rows[index][0], next[0] - stride);
  const share = Math.max(0, (tick - from) / (next[0] - from));
  for (const later of actorsIn(replay, next).values()) {
    const actor = actors.get(later.slot);
    if (actor?.name !== later.name) continue;
    actor.x += (later.x - actor.x) * share;
    actor.y += (later.y - actor.y) * share;
  }
  return actors;
}

// The shield is each actor's last column, and the tick comes before the first actor.
const hasShields = ({ stage }) => stage.frames.rows.some((row) => row.some((value, at) => at > 0 && at % ACTOR_COLUMNS === 0 && value > 0));

// The map, or all the open ground that was used.
function extent({ stage: { map, frames, spawners }, areas }) {
  if (map) return { left: 0, top: 0, width: map.width, height: map.height };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x, y) => {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  };
  for (const row of frames.rows) {
    for (let at = 1; at < row.length; at += ACTOR_COLUMNS) include(row[at + 3] / 100, row[at + 4] / 100);
  }
  for (const spawner of spawners) include(spawner.x / 1000, spawner.y / 1000);
  for (const [, , x, y, radius] of areas.circles.filter(([, , , , size]) => size <= WIDEST_FRAMED)) {
    for (const side of [-radius, radius]) include((x + side) / 100, (y + side) / 100);
  }
  if (left > right) include(0, 0);
  const margin = Math.max(3, (right - left) / 12, (bottom - top) / 12);
  return { left: left - margin, top: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

// Who is where on each tick.

import { indexAt } from 'aggro/series.js';

/** @import {Kind, Replay, Row} from 'aggro/types.js' */

/**
 * @typedef {object} Actor
 * @property {number} slot A member's is its place in the party.
 * @property {string} name
 * @property {Kind} kind
 * @property {number} x In blocks.
 * @property {number} y
 * @property {number} facing In radians.
 * @property {number} health In percent, as is `shield`.
 * @property {number} shield
 * @property {string} state
 * @property {number} target A slot.
 * @property {boolean} isMember
 * @typedef {{left: number, top: number, width: number, height: number}} Area In blocks.
 */

const ACTOR_COLUMNS = 10;
// A wider splash, in hundredths of a block, may run off the picture rather than shrink the fight to a dot.
const WIDEST_FRAMED = 1500;
// A map up to this size is shown whole, and of a larger one only the part that is used.
const SMALL_MAP = 64;

/**
 * @param {Replay} replay
 * @param {Row} row
 * @returns {Map<number, Actor>}
 */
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

/**
 * By slot. Between two frames, everyone moves in a straight line.
 * @param {Replay} replay
 * @param {number} tick
 */
export function actorsAt(replay, tick) {
  const { rows, stride } = replay.stage.frames;
  const index = Math.max(indexAt(rows, tick), 0);
  const [actors, next] = [actorsIn(replay, rows[index]), rows[index + 1]];
  if (!next) return actors;
  // Frames in which nothing changed are left out, so any movement began within one stride of the next.
  const from = Math.max(rows[index][0], next[0] - stride);
  const share = Math.max(0, (tick - from) / (next[0] - from));
  for (const later of share ? actorsIn(replay, next).values() : []) {
    const actor = actors.get(later.slot);
    if (actor?.name !== later.name) continue;
    actor.x += (later.x - actor.x) * share;
    actor.y += (later.y - actor.y) * share;
  }
  return actors;
}

/**
 * For a creature that has no rows of its own: its target in each frame, or -1.
 * @param {Replay} replay
 * @param {string} name
 * @returns {Row[]}
 */
export function targetsOf(replay, name) {
  const rows = replay.stage.frames.rows.map((row) => {
    const actor = [...actorsIn(replay, row).values()].find((it) => it.name === name);
    return [row[0], actor?.target ?? -1];
  });
  return rows.slice(Math.max(rows.findIndex((row) => row[1] >= 0), 0));
}

/**
 * The shield is each actor's last column, and the tick comes before the first actor.
 * @param {Replay} replay
 */
export const hasShields = ({ stage }) =>
  stage.frames.rows.some((row) => row.some((value, at) => at > 0 && at % ACTOR_COLUMNS === 0 && value > 0));

/**
 * What the picture shows before anyone zooms.
 * @param {Replay} replay
 * @returns {Area}
 */
export function extent({ stage: { map, frames, spawners }, areas }) {
  if (map && Math.max(map.width, map.height) <= SMALL_MAP) return { left: 0, top: 0, width: map.width, height: map.height };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  /** @type {(x: number, y: number) => void} */
  const include = (x, y) => {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  };
  for (const row of frames.rows) {
    for (let at = 1; at < row.length; at += ACTOR_COLUMNS) include(row[at + 3] / 100, row[at + 4] / 100);
  }
  for (const spawner of spawners) include(spawner.x / 1000, spawner.y / 1000);
  for (const [, , x, y, radius] of areas.circles.filter((circle) => circle[4] <= WIDEST_FRAMED)) {
    for (const side of [-radius, radius]) include((x + side) / 100, (y + side) / 100);
  }
  if (left > right) include(0, 0);
  const margin = Math.max(3, (right - left) / 14, (bottom - top) / 14);
  return { left: left - margin, top: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

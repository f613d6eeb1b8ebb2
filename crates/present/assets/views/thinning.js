import { seconds } from 'aggro/series.js';

/** @import {View} from 'aggro/types.js' */

/**
 * What was left out to keep the page small, of the things now shown.
 * @param {View} view
 */
export function describeThinning({ replay, creature }) {
  const { stage, areas, dropped } = replay;
  const notes = [];
  if (stage.frames.stride > 1) notes.push(`between turning points, the map has a frame every ${seconds(replay, stage.frames.stride)} s`);
  if (stage.partial) notes.push(`the map shows at most ${stage.most_actors} actors`);
  if (areas.dropped) notes.push(`the last ${areas.dropped} splashes and marks are left out`);
  if (stage.map && stage.map.step > 1) notes.push(`the ground is drawn in squares of ${stage.map.step} blocks`);
  if (dropped) notes.push(`${dropped} turning points are left out, the latest and those of spawns first`);
  for (const { name, series } of [...replay.creatures.filter((it) => it.name === creature), ...replay.directors]) {
    if (series.stride > 1) notes.push(`${name} is sampled every ${seconds(replay, series.stride)} s`);
  }
  return notes.length ? `Thinned out to keep the page small: ${notes.join('; ')}. The CSV traces have more.` : '';
}

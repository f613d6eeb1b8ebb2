/* global seconds */
/* exported describeThinning */

// What was left out to keep the page small, of the things now shown.
function describeThinning(replay, creature) {
  const { stage, threat } = replay;
  const notes = [];
  if (stage.frames.stride > 1) notes.push(`positions are ${seconds(replay, stage.frames.stride)} apart, with straight lines between`);
  if (stage.partial) notes.push(`the map shows at most ${stage.most_actors} actors`);
  if (replay.areas.dropped) notes.push(`the last ${replay.areas.dropped} splashes and marks are left out`);
  if (stage.map?.step > 1) notes.push(`the ground is drawn in squares of ${stage.map.step} blocks`);
  if (threat.partial) notes.push(`only ${threat.creatures.length} creatures have charts, the first to take a target`);
  for (const { name, series, moments } of [creature, ...replay.directors].filter(Boolean)) {
    if (series.stride > 1) notes.push(`${name} is sampled every ${seconds(replay, series.stride)}`);
    if (moments.dropped) notes.push(`the last ${moments.dropped} turning points of ${name} are left out`);
  }
  return notes.length ? `Thinned out to keep the page small: ${notes.join('; ')}. The CSV traces have more.` : '';
}

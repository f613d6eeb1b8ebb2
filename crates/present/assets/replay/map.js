/* global actorsAt, colour, extent, memberColour */
/* exported makeMap */

const TILE_LOOKS = { w: ['faint', 0.6], p: ['series-5', 0.45], l: ['series-2', 0.3] };
// With more creatures than this, only the chosen one gets a name and an arc.
const CROWD = 4;
const THRONG = 50;
// A splash takes one tick, so it is left to fade for this long.
const SPLASH_SECONDS = 1;

function drawGround(ctx, stage, camera) {
  const { map } = stage;
  const colours = Object.fromEntries(Object.entries(TILE_LOOKS).map(([letter, [name]]) => [letter, colour(name)]));
  map?.rows.forEach((row, y) => {
    for (const run of row.matchAll(/w+|p+|l+/g)) {
      const [left, top] = camera.place(run.index * map.step, y * map.step).map(Math.round);
      const [right, bottom] = camera.place((run.index + run[0].length) * map.step, (y + 1) * map.step).map(Math.round);
      Object.assign(ctx, { fillStyle: colours[run[0][0]], globalAlpha: TILE_LOOKS[run[0][0]][1] });
      ctx.fillRect(left, top, right - left, bottom - top);
    }
  });
  Object.assign(ctx, { globalAlpha: 1, strokeStyle: colour('ink'), fillStyle: colour('faint'), font: '11px system-ui, sans-serif' });
  ctx.textAlign = 'center';
  for (const spawner of stage.spawners) {
    const [x, y] = camera.place(spawner.x / 1000, spawner.y / 1000);
    ctx.strokeRect(x - 4, y - 4, 8, 8);
    const half = ctx.measureText(spawner.name).width / 2;
    ctx.fillText(spawner.name, Math.min(Math.max(x, half), camera.width - half), y + 17);
  }
  const blocks = 10 ** Math.floor(Math.log10(150 / camera.scale));
  ctx.fillStyle = colour('ink');
  ctx.fillRect(8, camera.height - 10, blocks * camera.scale, 2);
  ctx.textAlign = 'left';
  ctx.fillText(`${blocks} ${blocks === 1 ? 'block' : 'blocks'}`, 14 + blocks * camera.scale, camera.height - 5);
}

function paint(ctx, how, style, trace) {
  ctx.beginPath();
  trace();
  Object.assign(ctx, { globalAlpha: 1, lineWidth: 1 }, style);
  ctx[how]();
}

function drawFront(ctx, { at, facing, kind: { front } }, scale, fillStyle) {
  const half = (front.width / 2000) * (Math.PI / 180);
  paint(ctx, 'fill', { fillStyle, globalAlpha: 0.15 }, () => {
    ctx.moveTo(...at);
    ctx.arc(...at, (front.radius / 1000) * scale, facing - half, facing + half);
  });
}

// A mark is a ring that fills as its cast runs, and a splash a disc that fades.
function drawAreas(ctx, { areas, rate }, tick, camera, tint) {
  for (const [first, last, x, y, radius, isMark] of areas.circles) {
    if (first > tick) break;
    const share = (tick - first) / (isMark ? Math.max(last - first, 1) : SPLASH_SECONDS * rate);
    if (share >= 1) continue;
    const circle = (part) => () => ctx.arc(...camera.place(x / 100, y / 100), (radius / 100) * camera.scale * part, 0, 2 * Math.PI);
    if (isMark) paint(ctx, 'stroke', { strokeStyle: tint, lineWidth: 2 }, circle(1));
    paint(ctx, 'fill', { fillStyle: tint, globalAlpha: isMark ? 0.15 : 0.4 * (1 - share) }, circle(isMark ? share : 1));
  }
}

// Members are discs, and creatures are arrowheads that point the way they face.
function drawBody(ctx, { at: [x, y], facing, isMember, state }, size, tint) {
  const isActive = !['down', 'idle', 'evading'].includes(state);
  paint(ctx, isActive ? 'fill' : 'stroke', { fillStyle: tint, strokeStyle: tint, lineWidth: 1.5 }, () => {
    if (isMember) return ctx.arc(x, y, size, 0, 2 * Math.PI);
    for (const turn of [0, 2.5, -2.5]) ctx.lineTo(x + size * Math.cos(facing + turn), y + size * Math.sin(facing + turn));
    ctx.closePath();
  });
}

// Each goes to the first free line above or below its actor, as those in melee stand close together.
function drawNames(ctx, actors, camera, { ink, panel }) {
  Object.assign(ctx, { globalAlpha: 1, font: '12px system-ui, sans-serif', textAlign: 'center', lineWidth: 3, lineJoin: 'round' });
  Object.assign(ctx, { fillStyle: ink, strokeStyle: panel });
  const taken = [];
  for (const { name, state, health, shield, at } of actors) {
    const text = name + (state === 'down' ? ' down' : health < 100 ? ` ${health}%` : '') + (shield ? ` +${shield}%` : '');
    const half = ctx.measureText(text).width / 2 + 2;
    const x = Math.min(Math.max(at[0], half), camera.width - half);
    const isFree = (y) => taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 12);
    const y = [-11, 20, -24, 33, -37, 46].map((offset) => at[1] + offset).find((y) => y > 10 && y < camera.height && isFree(y));
    if (y === undefined) continue;
    taken.push({ x, y, half });
    ctx.strokeText(text, x, y);
    ctx.fillText(text, x, y);
  }
}

function makeMap(canvas, replay, chosen) {
  const area = extent(replay);
  const width = canvas.clientWidth;
  const height = Math.round(Math.min(Math.max((width * area.height) / area.width + 40, 240), 460));
  const scale = Math.min(width / area.width, (height - 40) / area.height);
  const place = (x, y) => [width / 2 + (x - area.left - area.width / 2) * scale, height / 2 + (y - area.top - area.height / 2) * scale];
  const camera = { width, height, scale, place };
  canvas.style.height = `${height}px`;
  const ground = document.createElement('canvas');
  const [ctx, groundCtx] = [canvas, ground].map((surface) => {
    Object.assign(surface, { width: Math.max(width * devicePixelRatio, 1), height: height * devicePixelRatio });
    const context = surface.getContext('2d');
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  });
  drawGround(groundCtx, replay.stage, camera);
  const palette = { ink: colour('ink'), panel: colour('panel'), foe: colour('bad'), area: colour('series-1') };
  const tints = replay.members.map((_, index) => memberColour(index));

  function show(tick) {
    ctx.globalAlpha = 1;
    ctx.clearRect(0, 0, width, height);
    ctx.drawImage(ground, 0, 0, width, height);
    drawAreas(ctx, replay, tick, camera, palette.area);
    const bySlot = actorsAt(replay, tick);
    const actors = [...bySlot.values()].filter((actor) => actor.state !== 'gone');
    const isCrowded = actors.length - replay.members.length > CROWD;
    const isChosen = (actor) => actor.name === chosen?.name;
    const isDetailed = (actor) => actor.isMember || isChosen(actor) || !isCrowded;
    for (const actor of bySlot.values()) actor.at = place(actor.x, actor.y);
    for (const actor of actors.filter((actor) => !actor.isMember)) {
      if (actor.kind.front && isDetailed(actor)) drawFront(ctx, actor, scale, palette.foe);
      if (actor.kind.leash && isChosen(actor)) {
        ctx.setLineDash([6, 5]);
        const home = place(chosen.home[0] / 1000, chosen.home[1] / 1000);
        paint(ctx, 'stroke', { strokeStyle: palette.foe }, () => ctx.arc(...home, (actor.kind.leash / 1000) * scale, 0, 2 * Math.PI));
        ctx.setLineDash([]);
      }
      const target = bySlot.get(actor.target);
      if (!target) continue;
      const style = { strokeStyle: tints[target.slot], globalAlpha: actors.length > THRONG && !isChosen(actor) ? 0.12 : 0.8, lineWidth: isChosen(actor) ? 2 : 1 };
      paint(ctx, 'stroke', style, () => [actor, target].forEach(({ at }) => ctx.lineTo(...at)));
    }
    for (const actor of actors.toReversed()) {
      const size = actor.isMember ? 6 : isChosen(actor) ? 10 : actors.length > THRONG ? 3.5 : 6;
      drawBody(ctx, actor, size, actor.isMember ? tints[actor.slot] : isChosen(actor) ? palette.ink : palette.foe);
      if (actor.shield) paint(ctx, 'stroke', { strokeStyle: palette.ink, lineWidth: 1.5 }, () => ctx.arc(...actor.at, size + 3.5, 0, 2 * Math.PI));
    }
    drawNames(ctx, actors.filter(isDetailed), camera, palette);
  }
  return { show, destroy() {} };
}

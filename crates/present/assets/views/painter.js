// Draws one tick of a fight from above.

import { colour, font } from 'aggro/dom.js';
import { drawLabels } from 'aggro/labels.js';
import { homeOf } from 'aggro/threat.js';

/** @import {Camera} from 'aggro/camera.js' */
/** @import {Actor} from 'aggro/frames.js' */
/** @import {Tiles, View} from 'aggro/types.js' */

const TILES = { w: 'wall', p: 'pit', l: 'ledge' };
// With more creatures or members than these, only those that the reader has chosen are named.
const [MOST_CREATURES_NAMED, MOST_MEMBERS_NAMED] = [4, 8];
const THRONG = 50;
// A splash takes one tick, so it is left to fade for this long.
const SPLASH_SECONDS = 1;
const TURN = 2 * Math.PI;

/**
 * A pixel for each cell.
 * @param {Tiles} map
 */
function groundPicture({ rows }) {
  const picture = Object.assign(document.createElement('canvas'), { width: rows[0].length, height: rows.length });
  const ctx = /** @type {CanvasRenderingContext2D} */ (picture.getContext('2d'));
  for (const [letter, name] of Object.entries(TILES)) {
    ctx.fillStyle = colour(name);
    const runs = new RegExp(`${letter}+`, 'g');
    rows.forEach((row, y) => [...row.matchAll(runs)].forEach((run) => ctx.fillRect(run.index, y, run[0].length, 1)));
  }
  return picture;
}

/** @param {Actor} actor */
export const describe = ({ name, state, health, shield }) =>
  name + (state === 'down' ? ' down' : health < 100 ? ` ${health}%` : '') + (shield ? ` +${shield}%` : '');

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Camera} camera
   * @param {View} view
   */
  constructor(ctx, camera, view) {
    this.ctx = ctx;
    this.camera = camera;
    this.view = view;
    this.ground = view.replay.stage.map && groundPicture(view.replay.stage.map);
    this.font = font(11.5);
    this.colours = { ink: colour('ink'), ground: colour('panel'), faint: colour('faint'), foe: colour('bad'), area: colour('warn'), chosen: colour('accent') };
  }

  /**
   * @param {number} tick
   * @param {Map<number, Actor>} bySlot
   */
  draw(tick, bySlot) {
    const { ctx, camera, view } = this;
    const actors = [...bySlot.values()].filter((actor) => actor.state !== 'gone');
    const [members, creatures] = [true, false].map((side) => actors.filter((actor) => actor.isMember === side));
    const chosen = actors.filter((actor) => actor.name === view.who || actor.name === view.creature);
    const [isThrong, isCrowd] = [creatures.length > THRONG, creatures.length > MOST_CREATURES_NAMED];
    Object.assign(ctx, { globalAlpha: 1, font: this.font });
    ctx.clearRect(0, 0, camera.width, camera.height);
    this.#drawGround();
    this.#drawAreas(tick);
    for (const creature of creatures) {
      const isChosen = chosen.includes(creature);
      if (isChosen || !isCrowd) this.#drawFront(creature);
      if (isChosen) this.#drawLeash(creature, tick);
      this.#drawAim(creature, bySlot.get(creature.target), isChosen ? [2, 0.9] : [1, isThrong ? 0.12 : 0.6]);
    }
    for (const actor of [...creatures, ...members.toReversed(), ...chosen]) {
      this.#drawBody(actor, actor.isMember ? 6 : chosen.includes(actor) ? 10 : isThrong ? 3.5 : 7);
    }
    const targets = members.filter((member) => chosen.some((actor) => !actor.isMember && actor.target === member.slot));
    const named = new Set([...chosen, ...targets, ...(members.length > MOST_MEMBERS_NAMED ? [] : members), ...(isCrowd ? [] : creatures)]);
    const labels = [...named].map((actor) => ({ text: describe(actor), at: this.#at(actor) }));
    const spawners = view.replay.stage.spawners.map(({ name, x, y }) => ({ text: name, at: camera.place(x / 1000, y / 1000) }));
    const bodies = [...(isThrong ? [...members, ...chosen] : actors).map((actor) => this.#at(actor)), ...spawners.map(({ at }) => at)];
    drawLabels(ctx, [...labels, ...(spawners.length > MOST_MEMBERS_NAMED ? [] : spawners)], bodies, camera, this.colours);
  }

  /** @param {Actor} actor */
  #at({ x, y }) {
    return this.camera.place(x, y);
  }

  /**
   * @param {'fill' | 'stroke'} how
   * @param {string} tint
   * @param {(ctx: CanvasRenderingContext2D) => void} trace
   */
  #paint(how, tint, trace, { alpha = 1, width = 1 } = {}) {
    this.ctx.beginPath();
    trace(this.ctx);
    Object.assign(this.ctx, { fillStyle: tint, strokeStyle: tint, globalAlpha: alpha, lineWidth: width });
    this.ctx[how]();
  }

  #drawGround() {
    const { ctx, camera, ground, colours, view: { replay: { stage } } } = this;
    if (ground && stage.map) {
      const size = stage.map.step * camera.scale;
      ctx.imageSmoothingEnabled = size < 1;
      ctx.drawImage(ground, ...camera.place(0, 0), ground.width * size, ground.height * size);
    }
    for (const [x, y] of stage.spawners.map((it) => camera.place(it.x / 1000, it.y / 1000))) {
      this.#paint('stroke', colours.faint, () => ctx.rect(x - 4, y - 4, 8, 8), { width: 1.5 });
    }
    const blocks = 10 ** Math.floor(Math.log10(150 / camera.scale));
    this.#paint('fill', colours.faint, () => ctx.rect(10, camera.height - 11, blocks * camera.scale, 2));
    Object.assign(ctx, { textAlign: 'left', textBaseline: 'middle' });
    ctx.fillText(`${blocks} ${blocks === 1 ? 'block' : 'blocks'}`, 16 + blocks * camera.scale, camera.height - 10);
  }

  /**
   * A mark is a ring that fills as its cast runs, and a splash a disc that fades.
   * @param {number} tick
   */
  #drawAreas(tick) {
    const { ctx, camera, colours, view: { replay } } = this;
    for (const [first, last, x, y, radius, isMark] of replay.areas.circles) {
      if (first > tick) break;
      const share = (tick - first) / (isMark ? Math.max(last - first, 1) : SPLASH_SECONDS * replay.rate);
      if (share >= 1) continue;
      const circle = (/** @type {number} */ part) => () => ctx.arc(...camera.place(x / 100, y / 100), (radius / 100) * camera.scale * part, 0, TURN);
      if (isMark) this.#paint('stroke', colours.area, circle(1), { width: 2 });
      this.#paint('fill', colours.area, circle(isMark ? share : 1), { alpha: isMark ? 0.15 : 0.4 * (1 - share) });
    }
  }

  /** @param {Actor} creature */
  #drawFront(creature) {
    const { front } = creature.kind;
    if (!front) return;
    const half = (front.width / 2000) * (Math.PI / 180);
    this.#paint('fill', this.colours.foe, (ctx) => {
      ctx.moveTo(...this.#at(creature));
      ctx.arc(...this.#at(creature), (front.radius / 1000) * this.camera.scale, creature.facing - half, creature.facing + half);
    }, { alpha: 0.12 });
  }

  /**
   * @param {Actor} creature
   * @param {number} tick
   */
  #drawLeash({ name, kind: { leash } }, tick) {
    const followed = this.view.replay.creatures.find((it) => it.name === name);
    const home = followed && homeOf(followed, tick);
    if (!leash || !home) return;
    this.ctx.setLineDash([6, 5]);
    const middle = this.camera.place(home[0], home[1]);
    this.#paint('stroke', this.colours.foe, (ctx) => ctx.arc(...middle, (leash / 1000) * this.camera.scale, 0, TURN), { alpha: 0.7 });
    this.ctx.setLineDash([]);
  }

  /**
   * @param {Actor} creature
   * @param {Actor | undefined} target
   * @param {number[]} look The line's width and how solid it is.
   */
  #drawAim(creature, target, [width, alpha]) {
    if (!target) return;
    const tint = this.view.replay.members[target.slot].colour;
    this.#paint('stroke', tint, (ctx) => [creature, target].forEach((end) => ctx.lineTo(...this.#at(end))), { width, alpha });
  }

  /**
   * Members are discs, and creatures are arrowheads that point the way they face.
   * @param {Actor} actor
   * @param {number} size
   */
  #drawBody(actor, size) {
    const { colours, view } = this;
    const [x, y] = this.#at(actor);
    /** @param {CanvasRenderingContext2D} ctx */
    function trace(ctx) {
      if (actor.isMember) return ctx.arc(x, y, size, 0, TURN);
      for (const turn of [0, 2.5, -2.5]) ctx.lineTo(x + size * Math.cos(actor.facing + turn), y + size * Math.sin(actor.facing + turn));
      ctx.closePath();
    }
    const isActive = !['down', 'idle', 'evading'].includes(actor.state);
    if (isActive) this.#paint('stroke', colours.ground, trace, { width: 2.5 });
    this.#paint(isActive ? 'fill' : 'stroke', actor.isMember ? view.replay.members[actor.slot].colour : colours.foe, trace, { width: 1.5 });
    if (actor.shield) this.#paint('stroke', colours.ink, (ctx) => ctx.arc(x, y, size + 3, 0, TURN), { width: 1.5 });
    if (actor.name === view.who) this.#paint('fill', colours.chosen, (ctx) => ctx.arc(x, y, size + 6, 0, TURN), { alpha: 0.2 });
  }
}

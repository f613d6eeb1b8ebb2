// The fight from above. Pointing names an actor, a click chooses it, and the picture can be zoomed and dragged.

import { Camera } from 'aggro/camera.js';
import { part, tooltip } from 'aggro/dom.js';
import { actorsAt, extent, hasShields } from 'aggro/frames.js';
import { Painter, describe } from 'aggro/painter.js';
import { seconds } from 'aggro/series.js';

/** @import {Actor} from 'aggro/frames.js' */
/** @import {Replay, View} from 'aggro/types.js' */

const REACH = 12;
const MOST_IN_A_TOOLTIP = 6;
const [LOWEST, HIGHEST] = [230, 420];
// A map that is so many times as wide as it is high gets the whole width of the player.
const WIDE = 2.6;

/** @param {Replay} replay */
function keyOf(replay) {
  const tiles = replay.stage.map?.rows.join('') ?? '';
  return [
    '● member  ▶ creature, hollow if idle or evading. A line goes to its target; the wedge is its front, and the dashed circle its leash.',
    replay.stage.spawners.length && '□ spawner.',
    replay.areas.circles.length && 'A fading disc is a splash, and a filling ring marked ground.',
    hasShields(replay) && 'A ring round an actor is a shield.',
    tiles.includes('w') && 'Grey: wall.',
    tiles.includes('p') && 'Blue: pit.',
    tiles.includes('l') && 'Sand: ledge.',
  ].filter(Boolean).join(' ');
}

export class FightMap {
  #camera = new Camera();
  /** @type {Painter | null} */
  #painter = null;
  #tick = 0;
  /** @type {Map<number, Actor>} */
  #actors = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.holder = part(root, 'div', '.map');
    this.canvas = part(this.holder, 'canvas');
    this.key = part(root, 'p', '.key');
    const zoom = (/** @type {number} */ factor) => () => {
      this.#camera.zoomBy(factor);
      this.show(this.#tick);
    };
    part(root, 'button', '.zoom-in').addEventListener('click', zoom(1.8));
    part(root, 'button', '.zoom-out').addEventListener('click', zoom(1 / 1.8));
    part(root, 'button', '.zoom-fit').addEventListener('click', zoom(0));
    this.#heedPointer();
  }

  /**
   * The zoom stays, so that one spot can be watched while a value is changed.
   * @param {View} view
   */
  setUp(view) {
    const [camera, area] = [this.#camera, extent(view.replay)];
    this.holder.closest('.panes')?.classList.toggle('wide-map', Boolean(view.replay.stage.map) && area.width > WIDE * area.height);
    const width = Math.max(this.holder.clientWidth, 1);
    const height = Math.round(Math.min(Math.max((width * area.height) / area.width + 40, LOWEST), HIGHEST));
    Object.assign(camera, { area, width, height });
    if (camera.zoom === 1) camera.fit();
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const ctx = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    ctx.scale(devicePixelRatio, devicePixelRatio);
    this.#painter = new Painter(ctx, camera, view);
    this.key.textContent = keyOf(view.replay);
  }

  resetZoom() {
    this.#camera.zoom = 1;
  }

  /** @param {number} tick */
  show(tick) {
    if (!this.#painter) return;
    const { replay, who, creature } = this.#painter.view;
    [this.#tick, this.#actors] = [tick, actorsAt(replay, tick)];
    const [chosen, charted] = [who, creature].map((name) => [...this.#actors.values()].find((actor) => actor.name === name));
    const followed = chosen ?? charted;
    if (followed) this.#camera.keepInView(followed);
    this.canvas.setAttribute('aria-label', `The fight from above at ${seconds(replay, Math.floor(tick))} s. ${charted ? this.#tell(charted) : ''}`);
    this.#redraw();
  }

  #redraw() {
    this.#painter?.draw(this.#tick, this.#actors);
    this.holder.classList.toggle('zoomed', this.#camera.zoom > 1);
  }

  /** @param {Actor} actor */
  #tell(actor) {
    const target = this.#actors.get(actor.target);
    return `${describe(actor)}${actor.isMember ? '' : `, ${actor.state}`}${target ? `, on ${target.name}` : ''}`;
  }

  /**
   * The nearest first.
   * @param {MouseEvent} event
   */
  #under({ offsetX, offsetY }) {
    const away = (/** @type {Actor} */ actor) => {
      const [x, y] = this.#camera.place(actor.x, actor.y);
      return Math.hypot(x - offsetX, y - offsetY);
    };
    return [...this.#actors.values()].filter((it) => it.state !== 'gone' && away(it) <= REACH).sort((one, other) => away(one) - away(other));
  }

  #heedPointer() {
    const { canvas, holder } = this;
    let dragged = 0;
    canvas.addEventListener('pointerdown', (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', (event) => {
      const under = event.buttons ? [] : this.#under(event);
      tooltip(holder, under.slice(0, MOST_IN_A_TOOLTIP).map((actor) => this.#tell(actor)), event.offsetX, event.offsetY);
      canvas.style.cursor = under.length ? 'pointer' : '';
      if (!event.buttons || this.#camera.zoom === 1) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.#camera.panBy(event.movementX, event.movementY);
      this.#redraw();
    });
    canvas.addEventListener('pointerleave', () => tooltip(holder, []));
    canvas.addEventListener('click', (event) => {
      const [view, under] = [this.#painter?.view, this.#under(event)];
      // Further clicks go through those who stand on the same spot.
      const next = under[(under.findIndex((actor) => actor.name === view?.who) + 1) % under.length];
      if (next && dragged < REACH / 2) view?.choose(next.name);
    });
    canvas.addEventListener('wheel', (event) => {
      // A plain wheel scrolls the page, unless the reader has zoomed in already.
      if (!event.ctrlKey && !event.metaKey && this.#camera.zoom === 1) return;
      event.preventDefault();
      this.#camera.zoomBy(event.deltaY < 0 ? 1.25 : 0.8, [event.offsetX, event.offsetY]);
      this.#redraw();
    }, { passive: false });
  }
}

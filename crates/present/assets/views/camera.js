// Which part of the ground the picture shows.

/** @import {Area} from 'aggro/frames.js' */

// Room for the labels and the scale, in pixels.
const PADDING = 36;
// It zooms in no further than this many pixels to a block.
const CLOSEST = 120;

export class Camera {
  /** @type {Area} */
  area = { left: 0, top: 0, width: 1, height: 1 };
  width = 1;
  height = 1;
  /** 1 shows the whole area. */
  zoom = 1;
  /** The middle of the picture, in blocks. */
  x = 0;
  y = 0;

  /** Pixels to a block. */
  get scale() {
    return this.zoom * Math.max(Math.min(this.width / this.area.width, (this.height - PADDING) / this.area.height), 1e-6);
  }

  fit() {
    const { left, top, width, height } = this.area;
    Object.assign(this, { zoom: 1, x: left + width / 2, y: top + height / 2 });
  }

  /**
   * From blocks to pixels.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  place(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale];
  }

  /**
   * What is at this pixel stays there.
   * @param {number} factor
   */
  zoomBy(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.panBy(-dx, -dy);
    this.zoom *= Math.min(factor, Math.max(CLOSEST / this.scale, 1));
    this.panBy(dx, dy);
    if (this.zoom <= 1) this.fit();
  }

  /**
   * In pixels.
   * @param {number} dx
   * @param {number} dy
   */
  panBy(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
  }

  /**
   * Moves only if this spot is near the picture's edge, or beyond it.
   * @param {{x: number, y: number}} spot
   */
  keepInView({ x, y }) {
    const [left, top] = this.place(x, y);
    const isInView = Math.min(left, top, this.width - left, this.height - top) > PADDING;
    if (this.zoom > 1 && !isInView) Object.assign(this, { x, y });
  }
}

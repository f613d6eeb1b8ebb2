// The shapes of what `src/html/replay` gives the scripts. Only the type checker reads this file.

/**
 * A tick, and then numbers that hold until the next row. -1 stands for a value that there is not.
 * @typedef {number[]} Row
 * @typedef {{rows: Row[], stride: number}} Series
 */

/**
 * Lengths are in thousandths of a block, and `width` in thousandths of a degree.
 * @typedef {{name: string, front?: {width: number, radius: number} | null, leash?: number}} Kind
 * @typedef {{width: number, height: number, step: number, rows: string[]}} Tiles
 * @typedef {object} Stage
 * @property {Tiles | null} map
 * @property {Kind[]} kinds
 * @property {{name: string, x: number, y: number}[]} spawners
 * @property {Series} frames
 * @property {number} most_actors
 * @property {boolean} partial
 */

/**
 * @typedef {{name: string, mind: 'table' | 'journey' | 'nearest', ratios: number[] | null, series: Series}} Creature
 * @typedef {{name: string, peak: number, fade: number, series: Series}} Director
 * @typedef {{tick: number, kind: string, who: string | null, label: string, why: string | null}} Moment
 */

/**
 * @typedef {object} Replay
 * @property {string} variant
 * @property {number} run
 * @property {number} rate
 * @property {number} end
 * @property {{name: string, colour: string}[]} members
 * @property {string[]} phases
 * @property {string[]} states
 * @property {string[]} grounds
 * @property {Stage} stage
 * @property {{circles: [number, number, number, number, number, boolean][], dropped: number}} areas
 * @property {Creature[]} creatures
 * @property {Director[]} directors
 * @property {Moment[]} moments
 * @property {number} dropped
 */

/**
 * What the parts of the player are given.
 * @typedef {object} View
 * @property {Replay} replay
 * @property {Replay | null} ghost The same run with the values that the files have.
 * @property {string | null} who The chosen creature, member or director.
 * @property {string | null} creature The creature whose threat is drawn.
 * @property {[number, number] | null} span The ticks that the charts are zoomed to.
 * @property {(tick: number) => void} seek
 * @property {(moment: Moment) => void} pick
 * @property {(who: string) => void} choose
 * @property {(span: [number, number] | null) => void} zoom
 */

export {};

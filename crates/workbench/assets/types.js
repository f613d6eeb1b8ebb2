// The shapes of what the program sends. Only the type checker reads this file. Whatever is called `html` has been made
// by the program, with users' text escaped, and so have the parts of a `Figures`.

/**
 * @typedef {{file: string, label: string, stamp: string}} Entry
 * @typedef {{root: string | null, scenarios: Entry[], starters: {name: string, about: string}[]}} Listing
 * @typedef {{html: string, message: string, knob: string | null}} RefusalData
 * @typedef {{done: number, total: number | null, what: string}} Progress
 */

/**
 * @typedef {object} KnobInfo
 * @property {string} path
 * @property {string} value The saved one.
 * @property {string} unit
 * @property {string} meaning
 * @property {number} grain
 * @property {number} least
 * @property {number} most
 * @property {string | null} place
 * @property {string} shelf
 * @property {string} record The start of its path, or nothing if that starts at the scenario.
 * @property {boolean} isPinnedAtFirst
 */

/**
 * @typedef {object} Outline
 * @property {string | null} about
 * @property {string} variant
 * @property {string[]} variants
 * @property {number} runs
 * @property {number} length
 * @property {boolean} hasExpectations
 * @property {KnobInfo[]} knobs
 */

/**
 * @typedef {[path: string, value: string][]} Values
 * @typedef {{file: string, variant: string, set: Values, runs: number | null, exploit: number | null}} Setup
 */

/**
 * @typedef {{isWhole: boolean, runs: number, allRuns: number, verdicts: string, measures: string}} Figures
 * @typedef {Figures & {headline: string, cautions: number, warnings: string, bands: string, played: string | null, command: string | null}} Batch
 */

/**
 * A suggestion has a `path` and a `value`, and an exploit has its number.
 * @typedef {{title: string, notes: string[], path?: string, value?: string, exploit?: number}} Item
 * @typedef {{opening: string[], items: Item[], closing: string[], warnings: string}} Found
 */

export {};

// The replay of a report, which holds a few runs of each variant.

import * as address from 'aggro/address.js';
import { part } from 'aggro/dom.js';
import { Player } from 'aggro/player.js';

/** @import {Replay} from 'aggro/types.js' */

/** @type {{variant: string, run: string, script: HTMLElement, replay?: Replay}[]} */
const held = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('script.data'))].map((script) => (
  { variant: script.dataset.variant ?? '', run: script.dataset.run ?? '', script }
));
const player = new Player();
const [variants, runs] = [part(player.root, 'select', '.variant'), part(player.root, 'select', '.run')];

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {string} chosen
 */
function offer(select, values, chosen) {
  select.replaceChildren(...[...new Set(values)].map((value) => new Option(value, value, false, value === chosen)));
  select.parentElement?.toggleAttribute('hidden', select.length < 2);
}

function show() {
  const variant = held.find((it) => it.variant === address.get('variant'))?.variant ?? held[0].variant;
  const ofVariant = held.filter((it) => it.variant === variant);
  const chosen = ofVariant.find((it) => it.run === address.get('run')) ?? ofVariant[0];
  const replay = (chosen.replay ??= /** @type {Replay} */ (JSON.parse(chosen.script.textContent ?? '')));
  offer(variants, held.map((it) => it.variant), variant);
  offer(runs, ofVariant.map((it) => it.run), chosen.run);
  part(player.root, 'p', '.showing').textContent = `Run ${chosen.run} of ${variant}`;
  player.show(replay);
}

variants.addEventListener('change', () => address.go({ variant: variants.value, run: null }));
runs.addEventListener('change', () => address.go({ run: runs.value }));
address.listen(show);
show();
if (address.get('at')) player.root.scrollIntoView({ block: 'nearest' });

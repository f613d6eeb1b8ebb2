// Puts the workbench together, and keeps an eye on the folder and on the program.

import * as address from 'aggro/address.js';
import { part } from 'aggro/dom.js';

import { Stopped, ask } from './api.js';
import { Knobs } from './knobs.js';
import { Saving } from './saving.js';
import { Scenarios } from './scenarios.js';
import { Searches } from './searches.js';
import { Session } from './session.js';

/** @import {Refusal} from './api.js' */
/** @import {Listing} from './types.js' */

const LOOK_EVERY_MS = 400;

const button = (/** @type {string} */ id) => part(document, 'button', `#${id}`);
const [top, panel, work] = [part(document, 'header', '#top'), part(document, 'aside', '#panel'), part(document, 'main', '#work')];
const [variants, runs, run] = [part(top, 'select', '#variant'), part(top, 'input', '#runs'), part(work, 'input', '.run')];
const [fault, exploitNote] = [part(work, 'section', '#fault'), part(work, 'p', '#exploit')];

const searches = new Searches();
const scenarios = new Scenarios(look);
const knobs = new Knobs(update);
const session = new Session(scenarios, knobs, { onOutline, onFault });
const saving = new Saving(async () => {
  // The knobs let go only once the files are known to have changed, or the old values would be played in between.
  await look();
  knobs.setAll([]);
});

function update() {
  const isEmpty = !scenarios.entries.length && !address.get('file');
  if (!address.get('file') && !isEmpty) address.note({ file: scenarios.entries[0].file });
  scenarios.welcome.hidden = !isEmpty;
  top.hidden = panel.hidden = work.hidden = isEmpty;
  if (isEmpty) return;
  session.refresh();
  scenarios.mark();
  showChoices();
}

function showChoices() {
  const { setup, outline } = session;
  const label = scenarios.entries.find((entry) => entry.file === setup.file)?.label ?? setup.file;
  part(top, 'h1').textContent = label;
  document.title = `${setup.set.length ? '• ' : ''}${label} – aggro`;
  if (document.activeElement !== runs) runs.value = String(setup.runs ?? '');
  if (document.activeElement !== run) run.value = String(session.run);
  runs.placeholder = setup.exploit === null ? String(outline?.runs ?? '') : '';
  variants.value = setup.variant;
  button('save').disabled = !setup.set.length;
  button('reset').disabled = knobs.pinned.every((knob) => knob.value === null);
  exploitNote.hidden = setup.exploit === null;
  const tactic = sessionStorage.getItem(`exploit ${setup.exploit}`) ?? '';
  part(exploitNote, 'span').textContent = `This is an exploit, and not honest play. ${tactic} Its expectation fails for as long as the trick works.`;
}

function onOutline() {
  const { outline } = session;
  searches.close();
  part(top, 'p', '.about').textContent = outline?.about ?? '';
  variants.replaceChildren(...[...new Set([...(outline?.variants ?? []), session.setup.variant])].map((name) => new Option(name)));
  variants.parentElement?.toggleAttribute('hidden', variants.length < 2);
  showChoices();
}

/**
 * @param {Refusal | null} refusal
 * @param {boolean} hasResult
 */
function onFault(refusal, hasResult) {
  fault.hidden = !refusal;
  panel.inert = Boolean(refusal);
  work.classList.toggle('faulty', Boolean(refusal));
  part(fault, 'h2').textContent = `This cannot be played.${hasResult ? ' Below is the last result that could.' : ''}`;
  refusal?.showIn(part(fault, 'div'));
}

function suggest() {
  const { setup } = session;
  searches.start('suggest', setup, ({ path = '', value = '' }) => (knobs.has(path) ? () => knobs.setAll([...setup.set, [path, value]]) : null));
}

function probe() {
  searches.start('probe', { ...session.setup, exploit: null }, ({ exploit = null, notes }) => () => {
    sessionStorage.setItem(`exploit ${exploit}`, notes[0]);
    address.go({ exploit, run: null, at: null });
  });
}

/**
 * Passes on what is typed in a box if that is a whole number, or nothing.
 * @param {HTMLInputElement} box
 * @param {number} least
 * @param {(value: number | null) => void} take
 */
function onWholeNumber(box, least, take) {
  box.addEventListener('change', () => {
    const text = box.value.trim();
    const isFit = text === '' || (/^\d{1,7}$/.test(text) && Number(text) >= least);
    box.setCustomValidity(isFit ? '' : `Write a whole number from ${least} to 9999999, without a comma.`);
    if (box.reportValidity()) take(text ? Number(text) : null);
  });
}

async function look() {
  /** @type {Listing} */
  const listing = await ask({ job: 'folder' });
  const before = JSON.stringify(scenarios.entries);
  scenarios.show(listing);
  if (JSON.stringify(listing.scenarios) !== before || work.hidden) update();
}

async function keepLooking() {
  // A hidden tab's timers are slow, so it looks at once when it comes back.
  const rest = () => new Promise((resolve) => {
    const timer = setTimeout(resolve, LOOK_EVERY_MS);
    document.onvisibilitychange = () => resolve(clearTimeout(timer));
  });
  for (;; await rest()) {
    const isStopped = await look().then(() => false, (error) => error instanceof Stopped || (reportError(error), false));
    const banner = part(document, 'p', '#stopped');
    if (isStopped === !banner.hidden) continue;
    banner.hidden = !isStopped;
    top.inert = panel.inert = scenarios.list.inert = isStopped;
    if (isStopped) session.stop();
    else location.reload();
  }
}

[button('suggest'), button('fix')].forEach((it) => it.addEventListener('click', suggest));
button('probe').addEventListener('click', probe);
button('reset').addEventListener('click', () => knobs.setAll([]));
button('save').addEventListener('click', () => saving.open(session.setup));
part(exploitNote, 'button').addEventListener('click', () => address.go({ exploit: null }));
variants.addEventListener('change', () => address.go({ variant: variants.value, exploit: null }));
onWholeNumber(run, 0, (value) => address.go({ run: value }));
onWholeNumber(runs, 1, (value) => {
  sessionStorage.setItem(`runs of ${session.setup.file}`, String(value ?? ''));
  update();
});
address.listen(update);
keepLooking();

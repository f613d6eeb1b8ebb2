// The view is kept after the `#` of the address, so that Back, reloading and a shared link all show the same.

/** @typedef {Record<string, string | number | null>} Changes A `null` takes its name away. */

// Browsers refuse to rewrite the address more often than about this.
const LEAST_MS_APART = 120;

let current = new URLSearchParams(location.hash.slice(1));
let [lastWritten, pending] = [0, 0];
/** @type {(() => void)[]} */
const listeners = [];

/** @param {Changes} changes */
function apply(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) current.delete(name);
    else current.set(name, String(value));
  }
}

function write() {
  clearTimeout(pending);
  [lastWritten, pending] = [performance.now(), 0];
  history.replaceState(null, '', `#${current}`);
}

function reread() {
  clearTimeout(pending);
  pending = 0;
  current = new URLSearchParams(location.hash.slice(1));
  listeners.forEach((listener) => listener());
}

/** @param {string} name */
export const get = (name) => current.get(name);

/** @param {() => void} listener Called whenever the address has changed other than by `note`. */
export const listen = (listener) => void listeners.push(listener);

/**
 * A step that Back undoes.
 * @param {Changes} changes
 */
export function go(changes) {
  if (pending) write();
  const before = String(current);
  apply(changes);
  if (String(current) !== before) history.pushState(null, '', `#${current}`);
  listeners.forEach((listener) => listener());
}

/**
 * A change that the page has made already, and that needs no step of its own.
 * @param {Changes} changes
 */
export function note(changes) {
  apply(changes);
  const wait = lastWritten + LEAST_MS_APART - performance.now();
  if (wait <= 0) write();
  else pending ||= window.setTimeout(write, wait);
}

addEventListener('hashchange', reread);
addEventListener('pageshow', (event) => event.persisted && reread());
addEventListener('pagehide', () => pending && write());

// A link names only what it changes, and a link to a section must not wipe the view from the address.
document.addEventListener('click', (event) => {
  const link = event.target instanceof Element ? event.target.closest('a[href^="#"]') : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const target = link.getAttribute('href')?.slice(1) ?? '';
  event.preventDefault();
  if (!target.includes('=')) return document.getElementById(target)?.scrollIntoView();
  go({ who: null, ...Object.fromEntries(new URLSearchParams(target)) });
  if (link.matches('.to-replay')) document.getElementById('replay')?.scrollIntoView({ block: 'nearest' });
});

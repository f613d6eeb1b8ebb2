// Small helpers for the page. Text always goes in as text, and never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(parent, tag, className = '', text = '') {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return parent.appendChild(made);
}

/**
 * An element that the page is known to have.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} root
 * @param {Tag} tag
 * @param {string} rest What follows the tag in the selector, such as `.clock`.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function part(root, tag, rest = '') {
  const found = root.querySelector(tag + rest);
  if (!found) throw new Error(`the page lacks ${tag}${rest}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/** @param {string} name One of the theme's variables. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {number} pixels */
export const font = (pixels) => `${pixels}px ${getComputedStyle(document.body).fontFamily}`;

/**
 * Shows lines of text beside the pointer, within `holder`. Without lines it hides them.
 * @param {HTMLElement} holder
 * @param {string[]} lines
 */
export function tooltip(holder, lines, x = 0, y = 0) {
  holder.querySelector(':scope > .tooltip')?.remove();
  if (!lines.length) return;
  const tip = element(holder, 'div', 'tooltip', lines.join('\n'));
  const left = x + 14 + tip.offsetWidth > holder.clientWidth ? x - 14 - tip.offsetWidth : x + 14;
  tip.style.left = `${Math.max(left, 0)}px`;
  tip.style.top = `${Math.max(Math.min(y + 14, holder.clientHeight - tip.offsetHeight), 0)}px`;
}

// What the tests, the benchmark and the screenshots share. AGGRO names the binary, which is the release build by default.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium, firefox } from 'playwright-core';

/** @import {Browser, BrowserContextOptions, Page} from 'playwright-core' */

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const AGGRO = resolve(process.env.AGGRO ?? join(PROJECT, 'target/release/aggro'));

/** With BROWSER=firefox it is the system's Firefox, and otherwise its Chromium. */
export const IS_FIREFOX = process.env.BROWSER === 'firefox';

export function launch() {
  const name = IS_FIREFOX ? 'firefox' : 'chromium';
  const executablePath = (process.env.PATH ?? '').split(delimiter).map((path) => join(path, name)).find(existsSync);
  if (!executablePath) throw new Error(`there is no ${name} on PATH`);
  return IS_FIREFOX ? firefox.launch({ executablePath, channel: 'moz-firefox' }) : chromium.launch({ executablePath });
}

/** A temporary folder, in which aggro is run. */
export class Sandbox {
  path = mkdtempSync(join(tmpdir(), 'aggro-browser-'));

  /** @param {Record<string, string>} copies For each path in the folder, the project's file or folder to copy there. */
  constructor(copies = {}) {
    for (const [to, from] of Object.entries(copies)) cpSync(join(PROJECT, from), join(this.path, to), { recursive: true });
  }

  /** @param {string} file */
  read = (file) => readFileSync(join(this.path, file), 'utf8');

  /**
   * @param {string} file
   * @param {string} text
   */
  write(file, text) {
    mkdirSync(dirname(join(this.path, file)), { recursive: true });
    writeFileSync(join(this.path, file), text);
  }

  /** @param {string[]} words */
  aggro = (words) => spawnSync(AGGRO, words, { cwd: this.path, encoding: 'utf8' });

  /** Starts `aggro open`, and waits for its address. */
  async open(path = '.') {
    const program = spawn(AGGRO, ['open', path, '--no-browser'], { cwd: this.path, stdio: ['ignore', 'pipe', 'ignore'] });
    const ended = once(program, 'exit');
    const [printed] = await once(program.stdout, 'data');
    const stop = async () => {
      program.kill('SIGINT');
      return (await ended)[0];
    };
    return { address: String(printed).match(/http\S+/)?.[0] ?? '', pid: program.pid, stop };
  }

  remove = () => rmSync(this.path, { recursive: true, force: true });
}

/**
 * A page in a window of its own, with the list of the errors that its scripts throw or log.
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function newPage(browser, options = {}) {
  const page = await (await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options })).newPage();
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(30_000);
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  return { page, faults };
}

/**
 * Waits until the workbench shows the replay and the whole batch of its present values.
 * @param {Page} page
 */
export const settled = (page) => page.locator('#results[data-batch="whole"][data-replay="current"]').waitFor();

/**
 * Pins a knob if need be, and returns its card.
 * @param {Page} page
 * @param {string} path
 */
export async function pin(page, path) {
  const card = page.locator(`.knob[data-path="${path}"]`);
  if (!(await card.count())) {
    await page.locator('#find').fill(path);
    await page.locator(`.offer[data-path="${path}"]`).click();
    await page.locator('#find').fill('');
  }
  return card;
}

/**
 * Types a knob's value.
 * @param {Page} page
 * @param {string} path
 * @param {string} value
 */
export async function turn(page, path, value) {
  const box = (await pin(page, path)).locator('input[type="text"]');
  await box.fill(value);
  await box.press('Enter');
}

/**
 * Presses Back. A page that Firefox has kept is not loaded again, so there is no load to wait for.
 * @param {Page} page
 */
export const back = (page) => page.evaluate(() => void setTimeout(() => history.back()));

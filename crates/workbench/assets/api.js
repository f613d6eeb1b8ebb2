// Asking the program to do a job. Aborting the request cancels the job.

/** @import {Progress, RefusalData} from './types.js' */

/** The program could not do the job, and says why. */
export class Refusal extends Error {
  /** @param {RefusalData} data */
  constructor(data) {
    super(data.message);
    this.data = data;
  }

  /** @param {HTMLElement} holder */
  showIn(holder) {
    if (this.data.html) holder.innerHTML = this.data.html;
    else holder.textContent = this.message;
  }
}

/** Nothing answers, or another run of the program does. */
export class Stopped extends Error {}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = /** @type {ReadableStream<BufferSource>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Once the signal is aborted, nothing more is delivered, and the promise fails with the signal's reason.
 * @template Result, [Part=never]
 * @param {{job: string} & Record<string, unknown>} request
 * @param {{signal?: AbortSignal, onPart?: (part: Part) => void, onProgress?: (progress: Progress) => void}} options
 * @returns {Promise<Result>}
 */
export async function ask(request, { signal, onPart, onProgress } = {}) {
  /** @type {{result?: Result, refusal?: RefusalData}} */
  let last = {};
  try {
    const response = await fetch('api', { method: 'POST', body: JSON.stringify(request), signal });
    if (response.status === 403) throw new Stopped();
    if (!response.ok) throw new Refusal({ html: '', message: await response.text(), knob: null });
    for await (const line of linesOf(response)) {
      signal?.throwIfAborted();
      const reply = JSON.parse(line);
      if ('part' in reply) onPart?.(reply.part);
      else if ('progress' in reply) onProgress?.(reply.progress);
      else last = reply;
    }
  } catch (error) {
    signal?.throwIfAborted();
    // This is how `fetch` fails when the connection does.
    throw error instanceof TypeError ? new Stopped(error.message, { cause: error }) : error;
  }
  signal?.throwIfAborted();
  if (last.result !== undefined) return last.result;
  throw new Refusal(last.refusal ?? { html: '', message: 'The program gave no answer. Its terminal may say why.', knob: null });
}

/**
 * Passes on an error that is a fault of the page. The others need no more done: the page's regular look at the folder
 * finds out that the program has stopped.
 * @param {unknown} error
 */
export function unlessExpected(error) {
  if (!(error instanceof Stopped) && !(error instanceof DOMException && error.name === 'AbortError')) throw error;
}

/**
 * @param {HTMLElement} holder
 * @param {Progress} progress
 */
export function showProgress(holder, { done, total, what }) {
  const bar = document.createElement('progress');
  if (total) Object.assign(bar, { max: total, value: done });
  const text = `${done.toLocaleString('en')}${total ? ` of ${total.toLocaleString('en')}` : ''} ${what}`;
  holder.replaceChildren(bar, Object.assign(document.createElement('p'), { className: 'note', textContent: text }));
}

// Fetches Python's files once, for the sandbox, which can fetch nothing.

/* global DOWNLOADS */

/** @typedef {Record<keyof typeof DOWNLOADS, ArrayBuffer>} Files */

const TOTAL_BYTES = Object.values(DOWNLOADS).reduce((total, { size }) => total + size, 0);

/** @type {Promise<Files> | undefined} */
let files;

/** A run that begins during the download shares it. @type {Set<(fraction: number) => void>} */
const watchers = new Set();

/** @param {(fraction: number) => void} onProgress @returns {Promise<Files>} */
export async function download(onProgress) {
  watchers.add(onProgress);
  files ??= fetchAll();
  try {
    return await files;
  } finally {
    watchers.delete(onProgress);
  }
}

export function forgetDownload() {
  files = undefined;
}

/** @returns {Promise<Files>} */
async function fetchAll() {
  const stopper = new AbortController();
  const count = newCounter();
  const fetches = Object.entries(DOWNLOADS).map(async ([key, { name }]) => [key, await fetchOne(name, count, stopper.signal)]);
  try {
    return Object.fromEntries(await Promise.all(fetches));
  } catch (cause) {
    stopper.abort();
    throw cause;
  }
}

/** @returns {(bytes: number) => void} */
function newCounter() {
  let received = 0;
  return (bytes) => {
    received += bytes;
    for (const watcher of watchers) watcher(Math.min(received / TOTAL_BYTES, 1));
  };
}

/** @param {string} name @param {(bytes: number) => void} count @param {AbortSignal} signal @returns {Promise<ArrayBuffer>} */
async function fetchOne(name, count, signal) {
  const response = await fetch(new URL(name, import.meta.url), { signal });
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

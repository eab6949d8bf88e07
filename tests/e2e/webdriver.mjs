// Prints the capabilities with which wasm-bindgen-test starts the browser.

import { BROWSER_FLAGS, browserPath } from "./site.mjs";

// Chromium will not start as root with its sandbox on.
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
// One test can keep the page busy for longer than the 30 seconds that a driver waits by default.
console.log(JSON.stringify({ timeouts: { script: 600_000 }, "goog:chromeOptions": { binary: browserPath(), args: [...BROWSER_FLAGS, ...asRoot] } }));

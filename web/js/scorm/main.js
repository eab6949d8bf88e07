// Packs an assignment as a SCORM 1.2 zip, as `tickscopeLoad("scorm")` gives it. The zip has its own copy of the site.

/* global LAUNCH_SCRIPT, SITE_FILES */

import { strToU8, zipSync } from "fflate";
import { launchPage, manifest } from "./documents.js";

/** @typedef {import("./documents.js").Assignment} Assignment */

/** @param {Assignment} assignment @returns {Promise<Uint8Array>} */
export async function pack(assignment) {
  const names = [...SITE_FILES.page, ...(assignment.needsPython ? SITE_FILES.python : [])];
  /** @type {Record<string, Uint8Array>} */
  const files = Object.fromEntries(await Promise.all(names.map(fetchFile)));
  files["launch.js"] = strToU8(LAUNCH_SCRIPT);
  files["launch.html"] = strToU8(launchPage(assignment));
  files["imsmanifest.xml"] = strToU8(manifest(assignment, Object.keys(files)));
  return zipSync(files, { level: 4 });
}

/** @param {string} name @returns {Promise<[string, Uint8Array]>} */
async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not load.`);
  return [name, new Uint8Array(await response.arrayBuffer())];
}

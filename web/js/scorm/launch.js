// Runs in a package's launch.html: shows the assignment in a frame, and passes its score to the learning system.

/**
 * @typedef {object} Api SCORM 1.2's.
 * @property {(empty: "") => string} LMSInitialize
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 * @property {(empty: "") => string} LMSCommit
 * @property {(empty: "") => string} LMSFinish
 */

/** It is on some window above this one, or above the one that opened it. @param {Window | null} start @returns {Api | undefined} */
function findApi(start) {
  for (let current = start; current; current = current === current.parent ? null : current.parent) {
    try {
      const found = Reflect.get(current, "API");
      if (found) return found;
    } catch {
      // A window of another origin cannot be read, but one above it may be.
    }
  }
}

/** @returns {Api | undefined} */
function connect() {
  const api = findApi(window) ?? findApi(window.top.opener);
  return String(api?.LMSInitialize("")) === "true" ? api : undefined;
}

/** Answers stay in one browser, so a visit from another must not wipe out a score. @param {Api} api @param {{ score: number, isComplete: boolean }} standing */
function report(api, { score, isComplete }) {
  const wasComplete = ["completed", "passed", "failed"].includes(api.LMSGetValue("cmi.core.lesson_status"));
  const best = Math.max(score, Number(api.LMSGetValue("cmi.core.score.raw")) || 0);
  api.LMSSetValue("cmi.core.score.min", "0");
  api.LMSSetValue("cmi.core.score.max", "100");
  api.LMSSetValue("cmi.core.score.raw", String(best));
  if (!wasComplete) api.LMSSetValue("cmi.core.lesson_status", isComplete ? "completed" : "incomplete");
  api.LMSSetValue("cmi.core.exit", isComplete || wasComplete ? "" : "suspend");
  api.LMSCommit("");
}

const lessonFrame = document.querySelector("iframe");
const system = connect();
const pupil = encodeURIComponent(system?.LMSGetValue("cmi.core.student_id") ?? "");
lessonFrame.src = `index.html?scorm=${pupil}#${lessonFrame.dataset.fragment}`;
document.getElementById("unheard").hidden = Boolean(system);
if (system) {
  addEventListener("message", ({ source, data }) => source === lessonFrame.contentWindow && report(system, JSON.parse(data)));
  addEventListener("pagehide", () => system.LMSFinish(""), { once: true });
}

/** @param {"NotLoaded" | "Options"} name By which the page tells them apart. @param {string} message @returns {Error} */
export function namedError(name, message) {
  return Object.assign(new Error(message), { name });
}

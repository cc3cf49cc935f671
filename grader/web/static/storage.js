// Work is kept in the browser, each answer under a key of its own, so that two tabs never overwrite each other's.

import { button, h, SHEET } from "./dom.js";

let isUnsaved = false;

const OWNER = ["grader", SHEET.identity, SHEET.students];
export const storageKey = (...parts) => JSON.stringify([...OWNER, SHEET.variant, ...parts]);

// Stored beside the work, and erased with it. So another tab, or a page that Back restores, can tell that it is gone.
const TOKEN_KEY = storageKey("token");
let token = recall(TOKEN_KEY);

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    if (value === null) return localStorage.removeItem(key);
    const stored = recall(TOKEN_KEY) ?? Math.random();
    localStorage.setItem(TOKEN_KEY, JSON.stringify(stored));
    token = stored;
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    isUnsaved = true;
    say("This browser does not keep your work. Press Download before you leave.", "warning");
  }
}

export function markSaved() {
  isUnsaved = false;
}

// Work on earlier versions of this sheet too, and on a practice page's other trees.
export function forgetAll() {
  isUnsaved = false;
  try {
    const start = `${JSON.stringify(SHEET.isPractice ? OWNER : [...OWNER, SHEET.variant]).slice(0, -1)},`;
    for (const key of Object.keys(localStorage)) if (key.startsWith(start)) localStorage.removeItem(key);
  } catch {
    // A browser that blocks storage has kept nothing.
  }
}

export function whenErasedElsewhere(blankOut) {
  function look() {
    const stored = recall(TOKEN_KEY);
    if (token !== null && stored !== token) blankOut();
    token = stored;
  }
  addEventListener("storage", look);
  addEventListener("pageshow", look);
}

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

export function say(text, tone = "") {
  const line =
    text &&
    h(
      "p",
      { class: `notice ${tone}` },
      h("span", {}, text),
      button("×", () => say(""), { class: "link", "aria-label": "Dismiss" }),
    );
  document.getElementById("message").replaceChildren(line);
}

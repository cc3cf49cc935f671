// Asks the server. Whatever goes wrong becomes one plain sentence.

import { SHEET } from "./dom.js";

const PATIENCE = 20_000; // milliseconds
const NO_ANSWER = "The server cannot be reached.";

export async function ask(path, parameters = {}, options = {}, patience = PATIENCE) {
  const version = SHEET.version ? { version: SHEET.version } : {};
  const query = new URLSearchParams([
    ...new URLSearchParams(location.search),
    ...Object.entries({ ...version, ...parameters }),
  ]);
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), patience);
  let refusal = NO_ANSWER;
  try {
    const response = await fetch(`${path}?${query}`, { ...options, signal: stopper.signal });
    if (response.ok) return await response.json();
    if (response.headers.has("X-Grader")) refusal = await response.text();
  } catch {
    // It cannot be reached, it hangs, or a proxy has answered in its place.
  } finally {
    clearTimeout(timer);
  }
  throw new Error(refusal);
}

// The button says that it is at work, and takes no second click meanwhile.
export async function busy(button, work) {
  if (button.getAttribute("aria-busy") === "true") return;
  button.setAttribute("aria-busy", true);
  try {
    await work();
  } finally {
    button.removeAttribute("aria-busy");
  }
}

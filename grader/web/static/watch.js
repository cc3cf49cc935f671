// While a TA writes: the page loads itself again when the set has changed, and shows its faults beside it.

import { h, same, SHEET } from "./dom.js";
import { ask } from "./requests.js";

const PAUSE = 400; // milliseconds

async function watch(panel, shown) {
  const { version, faults } = await ask("changes").catch((error) => ({
    version: SHEET.version,
    faults: [{ text: error.message, severity: "error" }],
  }));
  if (version !== SHEET.version) return location.reload();
  if (!same(faults, shown)) {
    const line = ({ text, severity }) =>
      h("p", { class: `notice ${severity === "error" ? "wrong" : "warning"}` }, text);
    panel.replaceChildren(h("b", {}, faults.length ? "To mend" : "No faults."), ...faults.map(line));
  }
  setTimeout(watch, PAUSE, panel, faults);
}

if (SHEET.isWatched) {
  document.body.classList.add("watched");
  watch(
    document.body.appendChild(h("aside", { id: "faults", class: "on-screen", "aria-live": "polite", tabindex: 0 })),
  );
}

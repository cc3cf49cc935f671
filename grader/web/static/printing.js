// On paper a box would cut off what does not fit it, so its text is printed in its place.

import { h } from "./dom.js";

function spellOut() {
  dispatchEvent(new Event("unfold")); // an input that builds its parts only as they are opened builds them now
  for (const old of document.querySelectorAll(".typed")) old.remove();
  for (const box of document.querySelectorAll("main input:not([type]):not([hidden])")) {
    box.after(h("span", { class: `typed ${box.className}`, style: box.style.cssText }, box.value));
  }
}

addEventListener("beforeprint", spellOut);
matchMedia("print").addEventListener("change", ({ matches }) => matches && spellOut());

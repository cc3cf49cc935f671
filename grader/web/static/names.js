// Answers that are a list of names: clicked on the picture, or typed. Each shows what the other did.

import { h, hint, isText, isTexts, loose, same, textBox, tickBox } from "./dom.js";
import { Picture } from "./picture.js";

// Each as the picture has it, whatever its case, unless that could mean two nodes.
function namesIn(value, picture) {
  const typed = Array.isArray(value) ? value.map(String) : String(value ?? "").split(/\s*-*[>→]\s*|[\s,;]+/);
  return typed.filter(Boolean).map((name) => {
    const alike = picture.nodes.has(name)
      ? []
      : [...picture.nodes.keys()].filter((each) => loose(each) === loose(name));
    return alike.length === 1 ? alike[0] : name;
  });
}

// `pick` gives the names after a click, and `paint` shows them.
export function namesInput({ help, none, pick, paint }) {
  return {
    fits: (spec, value) => isText(value) || (isTexts(value) && !value.includes(null)),
    build(spec, value, change) {
      const picture = new Picture(spec.picture);
      const set = (next, isTyped) => {
        show((value = next), isTyped);
        change(value);
      };
      const typed = textBox("Names", "", (text) => set(text, true), {
        class: "long",
        placeholder: "or type the names",
      });
      const nothing = none && tickBox(none, false, (checked) => set(checked ? [] : null));

      function show(shown, isTyped) {
        if (!isTyped) typed.value = Array.isArray(shown) ? shown.join(", ") : (shown ?? "");
        if (nothing) nothing.firstChild.checked = same(shown, []);
        paint(picture, namesIn(shown, picture), spec);
      }

      picture.onPick(spec.nodes, (name) => {
        const names = pick(
          picture,
          namesIn(value, picture).filter((each) => each.toLowerCase() !== "none"),
          name,
        );
        set(names.length ? names : null);
      });
      show(value);
      return h("div", {}, hint(help), picture.element, h("div", { class: "row" }, typed, nothing));
    },
  };
}

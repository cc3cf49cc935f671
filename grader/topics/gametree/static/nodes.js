// Answers that are nodes: clicked on the tree, or typed. Each shows what the other did.

import {
  h,
  hint,
  INPUTS,
  isBlank,
  isObject,
  isText,
  isTexts,
  mapOf,
  objectOf,
  same,
  textBox,
  tickBox,
} from "../../../web/static/dom.js";
import { filledIn, mergedObjects } from "../../../web/static/merge.js";
import { Picture, PICTURES } from "../../../web/static/picture.js";

// Each as the picture has it, whatever its case, unless that could mean two nodes.
function namesIn(value, picture) {
  const loose = (name) => name.toLowerCase().replaceAll("_", "");
  const typed = Array.isArray(value) ? value.map(String) : String(value ?? "").split(/[\s,;]+/);
  return typed.filter(Boolean).map((name) => {
    const alike = picture.nodes.has(name)
      ? []
      : [...picture.nodes.keys()].filter((each) => loose(each) === loose(name));
    return alike.length === 1 ? alike[0] : name;
  });
}

// `pick` gives the names after a click, and `paint` shows them.
function namesInput({ help, none, pick, paint }) {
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

INPUTS.cuts = namesInput({
  help: "Click an edge or a node to cut it off, and again to put it back.",
  none: "None",
  pick(picture, names, name) {
    const above = picture.pathTo(name).filter((step) => names.includes(step));
    if (above.length) return names.filter((each) => !above.includes(each));
    return [...names.filter((each) => !picture.pathTo(each).includes(name)), name];
  },
  paint(picture, names, spec) {
    const isPruned = (name) => picture.pathTo(name).some((step) => names.includes(step));
    picture.mark("aside", (name) => !picture.nodes.get(name).children.length && !spec.nodes.includes(name));
    picture.mark("cut", (name) => names.includes(name));
    picture.mark("pruned", isPruned);
    picture.press(isPruned);
  },
});

INPUTS.walk = namesInput({
  help: "Click the nodes in order. A second click takes one out.",
  pick: (picture, names, name) => (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]),
  paint: (picture, names) =>
    picture.press(
      (name) => names.includes(name),
      (name) => names.indexOf(name) + 1 || "",
    ),
});

INPUTS.line = namesInput({
  help: "Click your way down from the root, or just the last node.",
  pick(picture, names, name) {
    if (names.at(-1) === name) return names.slice(0, -1);
    return picture.parents.has(name) ? picture.pathTo(name) : [name];
  },
  paint: paintChosen,
});

function paintChosen(picture, names) {
  picture.mark("chosen", (name) => names.includes(name));
  picture.press((name) => names.includes(name));
}

INPUTS.moves = {
  merge: (own, loaded) => mergedObjects(own, loaded, filledIn),
  fits(spec, value) {
    const { nodes } = PICTURES[spec.picture];
    const isMove = ([name, child]) =>
      spec.nodes.includes(name) &&
      (isBlank(child) || nodes.find((node) => node.name === name).children.includes(child));
    return isObject(value) && Object.entries(value).every(isMove);
  },
  build(spec, value, change) {
    const picture = new Picture(spec.picture);
    const moves = mapOf(value);
    picture.onPick(
      spec.nodes.flatMap((name) => picture.nodes.get(name).children),
      (child) => {
        const parent = picture.parents.get(child);
        moves.set(parent, moves.get(parent) === child ? null : child);
        paintChosen(picture, [...moves.values()]);
        change(objectOf(moves));
      },
    );
    paintChosen(picture, [...moves.values()]);
    return h("div", {}, hint("Click the edge that each node chooses."), picture.element);
  },
};

// Answers about a graph: states in order, a path, and the frontier step by step.

import {
  button,
  h,
  hint,
  INPUTS,
  isBlank,
  isObject,
  isText,
  mapOf,
  objectOf,
  textBox,
} from "../../../web/static/dom.js";
import { filledIn, mergedLists, mergedObjects } from "../../../web/static/merge.js";
import { namesInput } from "../../../web/static/names.js";
import { scroller } from "../../../web/static/picture.js";

// Each state gets its places among the names as a badge.
function numberStates(picture, names) {
  const placesOf = (name) => names.flatMap((each, at) => (each === name ? [at + 1] : [])).join(",");
  picture.press((name) => names.includes(name), placesOf);
}

// A state can be expanded twice, even twice in a row, so a second click adds it again.
INPUTS.states = namesInput({
  help: "Click the states in order, each as often as it is expanded. Undo takes the last one back.",
  pick: (picture, names, name) => [...names, name],
  paint: numberStates,
});

INPUTS.path = namesInput({
  help: "Click the states from the start to the goal. A second click on the last one takes it back.",
  none: "No path is found",
  pick: (picture, names, name) => (names.at(-1) === name ? names.slice(0, -1) : [...names, name]),
  paint(picture, names) {
    const used = new Set(names.slice(1).map((name, at) => `${names[at]}>${name}`));
    picture.mark("chosen", (edge) => edge.split("|").some((way) => used.has(way)));
    numberStates(picture, names);
  },
});

INPUTS.frontier = {
  merge: (own, loaded) => mergedLists(own, loaded, (first, second) => mergedObjects(first, second, filledIn)),
  fits(spec, value) {
    const isCell = ([state, priority]) => spec.states.includes(state) && isText(priority);
    const isRow = (row) => row === null || (isObject(row) && Object.entries(row).every(isCell));
    return Array.isArray(value) && value.every(isRow);
  },
  build(spec, value, change) {
    const rows = (value?.length ? value : [{}]).map(mapOf);
    const body = h("tbody");
    const report = () => change(rows.map((row) => objectOf([...row].filter(([, text]) => !isBlank(text)))));

    function line(row, at) {
      const cell = (state) =>
        textBox(`${state} after expansion ${at + 1}`, row.get(state), (text) => {
          row.set(state, text);
          report();
        });
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, `${at + 1}.`),
        spec.states.map((state) => h("td", {}, cell(state))),
      );
    }

    function edit(how) {
      how();
      body.replaceChildren(...rows.map(line));
      report();
    }

    body.append(...rows.map(line));
    const head = h(
      "tr",
      {},
      h("td"),
      spec.states.map((state) => h("th", { scope: "col" }, state)),
    );
    const add = () => edit(() => rows.push(new Map(rows.at(-1))));
    const remove = () => edit(() => (rows.length > 1 ? rows.pop() : rows[0].clear()));
    return h(
      "div",
      {},
      hint("A row is the frontier after one expansion. A new row starts as a copy: empty the state that is taken."),
      scroller(h("table", { class: "grid frontier" }, h("thead", {}, head), body)),
      button("Add a step", add, { class: "link" }),
      button("Remove the last", remove, { class: "link" }),
    );
  },
};

// A table with the TA's own labels, and blanks in the question's text.

import { h, INPUTS, isBlank, isObject, isText, mapOf, objectOf, textBox, typeset } from "./dom.js";
import { filledIn, mergedObjects } from "./merge.js";
import { scroller } from "./picture.js";

const holdsOnly = (value, names, fitsPart) =>
  isObject(value) &&
  Object.entries(value).every(([name, part]) => isBlank(part) || (names.includes(name) && fitsPart(part, name)));
const labelsOf = (labels) => labels.map((label) => label.name);

INPUTS.grid = {
  merge: (own, loaded) => mergedObjects(own, loaded, (first, second) => mergedObjects(first, second, filledIn)),
  fits(spec, value) {
    const columnsOf = (name) =>
      labelsOf(spec.columns).filter((_, at) => spec.rows.find((row) => row.name === name).boxes[at]);
    const fitsRow = (row, name) => (spec.columns.length ? holdsOnly(row, columnsOf(name), isText) : isText(row));
    return holdsOnly(value, labelsOf(spec.rows), fitsRow);
  },
  build(spec, value, change) {
    const rows = mapOf(value);

    function box(row, column) {
      if (!column) return textBox(row.name, rows.get(row.name), (text) => change(objectOf(rows.set(row.name, text))));
      const cells = () => mapOf(rows.get(row.name) || null);
      return textBox(`${row.name}, ${column.name}`, cells().get(column.name), (text) =>
        change(objectOf(rows.set(row.name, objectOf(cells().set(column.name, text))))),
      );
    }

    const heading = (label, scope) => h("th", { scope }, typeset(label.html));
    const line = (row) =>
      h(
        "tr",
        {},
        heading(row, "row"),
        row.boxes.map((hasBox, at) => h("td", {}, hasBox ? box(row, spec.columns[at]) : "–")),
      );
    const head =
      spec.columns.length > 0 &&
      h(
        "tr",
        {},
        h("td"),
        spec.columns.map((column) => heading(column, "col")),
      );
    return scroller(h("table", { class: "grid" }, head, spec.rows.map(line)));
  },
};

INPUTS.gaps = {
  merge: (own, loaded) => mergedObjects(own, loaded, filledIn),
  fits: (spec, value) => holdsOnly(value, spec.names, isText),
  build(spec, value, change) {
    const [contents, below] = [mapOf(value), h("div", { class: "row" })];
    for (const name of spec.names) {
      const box = textBox(`Blank ${name}`, contents.get(name), (text) => change(objectOf(contents.set(name, text))), {
        placeholder: name,
      });
      const gap = spec.gaps.find((each) => each.dataset.gap === name);
      if (gap) gap.replaceChildren(box);
      else below.append(h("label", { class: "blanks" }, name, box));
    }
    return below;
  },
};

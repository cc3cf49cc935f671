// Values by node, typed on the picture.

import { button, h, INPUTS, isBlank, isObject, isText, isTexts, mapOf, objectOf, textBox } from "./dom.js";
import { mergedObjects, mergedRow } from "./merge.js";
import { Picture } from "./picture.js";

// A row is one text, a list with one for each player, or an object by field. These go to and from a list of texts.
const ROWS = {
  single: { fits: (row) => isText(row), read: (row) => [row], write: ([text]) => text },
  list: {
    fits: (row, names) => isTexts(row) && row.length === names.length,
    read: (row) => [...row],
    write: (texts) => texts,
  },
  object: {
    fits: (row, names) =>
      isObject(row) && Object.entries(row).every(([name, text]) => names.includes(name) && isText(text)),
    read: (row, names) => names.map((name) => row[name]),
    write: (texts, names) => objectOf(names.map((name, index) => [name, texts[index]])),
  },
};

const fieldNames = (spec) => spec.fields.map((field) => field.name);

INPUTS.table = {
  merge: (own, loaded) => mergedObjects(own, loaded, mergedRow),
  fits: (spec, value) =>
    isObject(value) &&
    Object.entries(value).every(
      ([name, row]) =>
        isBlank(row) || ((spec.others || spec.nodes.includes(name)) && ROWS[spec.row].fits(row, fieldNames(spec))),
    ),
  build(spec, value, change) {
    const [form, fields, given] = [ROWS[spec.row], fieldNames(spec), mapOf(value)];
    const rowFor = (name) => ({ name, texts: isBlank(given.get(name)) ? [] : form.read(given.get(name), fields) });
    const drawn = spec.nodes.map(rowFor);
    const others = [...given.keys()]
      .filter((name) => !spec.nodes.includes(name) && !isBlank(given.get(name)))
      .map(rowFor);

    function report() {
      const written = [...drawn, ...others].filter((row) => row.texts.some((text) => !isBlank(text)));
      change(
        objectOf(
          written.map(({ name, texts }) => [
            name,
            form.write(
              fields.map((_, at) => texts[at] ?? null),
              fields,
            ),
          ]),
        ),
      );
    }

    const boxes = (row) =>
      spec.fields.map(({ name, label }, index) => {
        const box = textBox(`${name} of ${row.name || "the node"}`, row.texts[index], (text) => {
          row.texts[index] = text;
          fit();
          report();
        });
        const fit = () => box.style.setProperty("--letters", box.value.length || 1);
        fit();
        return h("label", {}, h("span", {}, label), box);
      });

    return h(
      "div",
      {},
      spec.nodes.length > 0 && boxesOnPicture(spec, drawn, boxes),
      spec.key && h("p", { class: "quiet hint" }, spec.key),
      spec.others && rowsByName(others, boxes, report),
    );
  },
};

function boxesOnPicture(spec, rows, boxes) {
  const picture = new Picture(spec.picture);
  picture.canvas.classList.add("clickable");
  for (const row of rows) {
    const room = h("div", { class: "room", style: `--label: ${spec.labelWidth};` }, boxes(row));
    picture.place(room, picture.nodes.get(row.name).room);
  }
  return picture.element;
}

function rowsByName(rows, boxes, report) {
  const rename = (row) => (name) => {
    row.name = name;
    report();
  };
  const line = (row) =>
    h(
      "div",
      { class: "blanks" },
      textBox("Node", row.name, rename(row), { placeholder: "node", class: "name" }),
      boxes(row),
    );
  const list = h("div", {}, rows.map(line));
  const add = () => {
    rows.push({ name: "", texts: [] });
    list.appendChild(line(rows.at(-1))).firstChild.focus();
  };
  return h("div", {}, list, button("Add a node", add, { class: "link" }));
}

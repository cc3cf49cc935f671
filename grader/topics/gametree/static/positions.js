// A game's tree, built by the student. The page knows no rule: not whose turn it is, nor when the game ends.

import { button, h, hint, INPUTS, isBlank, isObject, isText, isTexts, textBox } from "../../../web/static/dom.js";
import { radios } from "../../../web/static/fields.js";
import { scroller } from "../../../web/static/picture.js";

const MARKS = ["x", "o"];

const isFirstClick = (event) => event.detail < 2; // a double click adds one child

const isBoard = (rows) =>
  Array.isArray(rows) && rows.length === 3 && rows.every((row) => typeof row === "string" && /^[xo.]{3}$/.test(row));

INPUTS.positions = {
  fits(spec, value) {
    if (!isObject(value)) return false;
    const { [spec.field]: position, children, utility, ...rest } = value;
    const isPosition = isBoard(spec.start) ? isBoard(position) : isText(position) || isTexts(position);
    const below = children ?? [];
    return (
      isPosition &&
      isText(utility) &&
      isBlank(rest) &&
      Array.isArray(below) &&
      below.every((child) => this.fits(spec, child))
    );
  },
  build(spec, value, change) {
    const root = structuredClone(value) ?? { [spec.field]: spec.start };
    const report = () => change(root.children?.length || !isBlank(root.utility) ? structuredClone(root) : null);
    const pen = (spec.state.pen ??= { mark: MARKS[0] });
    const tree = scroller(h("div", { class: "positions" }, branch(spec, root, pen, report)));
    if (!isBoard(spec.start)) {
      return h(
        "div",
        {},
        hint("Add a child for each move, and type where it leads. Where the tree ends, type the utility."),
        tree,
      );
    }
    const marks = radios(
      MARKS.map((mark) => ({ html: mark, value: mark })),
      pen.mark,
      (mark) => (pen.mark = mark),
    );
    tree.onkeydown = (event) => {
      const isPlain = !event.ctrlKey && !event.metaKey && event.target.matches(".board button");
      if (!isPlain || !MARKS.includes(event.key)) return;
      marks[MARKS.indexOf(event.key)].click();
      event.target.focus();
      event.target.click();
    };
    const help = hint(
      "Choose a mark, then click an empty cell: that adds a child with the mark there. Where the game ends, type the utility.",
    );
    return h("div", {}, help, h("div", { class: "row pen on-screen", role: "radiogroup" }, "Place", marks), tree);
  },
};

// A position, with its children to the right of it.
function branch(spec, node, pen, report, remove) {
  const children = h("div", { class: "children" });
  const element = h("div", { class: "branch" });
  const setter = (key) => (text) => {
    node[key] = text;
    report();
  };

  function show(child) {
    const shown = branch(spec, child, pen, report, () => {
      node.children.splice(node.children.indexOf(child), 1);
      shown.remove();
      card.querySelector("button:enabled").focus();
      changed();
    });
    return children.appendChild(shown);
  }

  // A utility that was typed stays in sight, as it stays in the answer.
  const fold = () => (utility.hidden = node.children?.length > 0 && isBlank(node.utility));

  function changed() {
    fold();
    report();
  }

  function add(position) {
    const child = { [spec.field]: position };
    (node.children ??= []).push(child);
    const shown = show(child);
    changed();
    return shown;
  }

  const position = node[spec.field];
  const utility = textBox("Utility", node.utility, setter("utility"), { placeholder: "utility", class: "utility" });
  const face = isBoard(spec.start)
    ? board(position, pen, add)
    : h(
        "div",
        { class: "stack" },
        textBox(spec.field, [position].flat().join(", "), setter(spec.field), {
          placeholder: spec.field,
          class: "name",
          readonly: !remove,
        }),
        button("Add a child", (event) => isFirstClick(event) && add("").querySelector("input").focus(), {
          class: "link",
        }),
      );
  const remover = remove && button("×", remove, { class: "remove", "aria-label": "Remove this position" });
  const card = h("div", { class: "position" }, face, utility, remover);
  node.children?.forEach(show);
  fold();
  element.append(card, children);
  return element;
}

function board(rows, pen, add) {
  const cells = [...rows.join("")];
  const cell = (mark, index) =>
    button(
      mark === "." ? "" : mark,
      (event) =>
        isFirstClick(event) &&
        add(
          cells
            .map((old, at) => (at === index ? pen.mark : old))
            .join("")
            .match(/.../g),
        ),
      {
        "aria-label": `Cell ${index + 1}${mark === "." ? "" : `: ${mark}`}`,
        disabled: mark !== ".",
      },
    );
  return h("div", { class: "board", role: "group", "aria-label": rows.join("/") }, cells.map(cell));
}

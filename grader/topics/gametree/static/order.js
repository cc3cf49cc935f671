// A new order for a tree: neighbours swap places, each with all that is below it.

import { button, h, hint, INPUTS, same, tickBox } from "../../../web/static/dom.js";
import { scroller } from "../../../web/static/picture.js";

const leavesOf = (node) => (node.children.length ? node.children.flatMap(leavesOf) : [node.name]);

function arranged(node, leaves) {
  const place = (child) => leaves.indexOf(leavesOf(child)[0]);
  const children = node.children.map((child) => arranged(child, leaves));
  return { ...node, children: children.sort((first, second) => place(first) - place(second)) };
}

INPUTS.order = {
  fits: (spec, value) => Array.isArray(value) && same(leavesOf(arranged(spec.tree, value)), value),
  build(spec, value, change) {
    const root = arranged(spec.tree, value ?? leavesOf(spec.tree));
    const tree = h("div", { class: "order" });
    const keep = tickBox("This order is my answer", value !== null, (checked) =>
      change(checked ? leavesOf(root) : null),
    );

    function swap(parent, index) {
      parent.children.splice(index - 1, 2, parent.children[index], parent.children[index - 1]);
      tree.replaceChildren(nested(root));
      [...tree.querySelectorAll("button")].find((each) => each.dataset.gap === `${parent.name} ${index}`).focus();
      keep.firstChild.checked = true;
      change(leavesOf(root));
    }

    function nested(node) {
      const children = node.children.flatMap((child, index) => [
        index > 0 &&
          button("⇄", () => swap(node, index), {
            "aria-label": `Swap ${node.children[index - 1].name} and ${child.name}`,
            "data-gap": `${node.name} ${index}`,
          }),
        nested(child),
      ]);
      const title = h("div", {}, h("b", {}, node.name), " ", h("span", {}, node.label));
      return h(
        "div",
        { class: children.length ? "inner" : "leaf" },
        title,
        children.length > 0 && h("div", { class: "children" }, children),
      );
    }

    tree.append(nested(root));
    const help = hint("Each box is a node with its children. Press ⇄ to swap two neighbours.");
    return h("div", { class: "stack" }, help, scroller(tree), h("div", { class: "row" }, keep));
  },
};

// A result and a table for each iteration of a search.

import { button, h, INPUTS, isBlank, isObject, isText, textBox } from "../../../web/static/dom.js";
import { plainInput } from "../../../web/static/fields.js";
import { mergedLists, mergedObjects, mergedRow } from "../../../web/static/merge.js";

const mergedIteration = (own, loaded) =>
  mergedObjects(own, loaded, (first, second) => mergedObjects(first, second, mergedRow));

INPUTS.iterations = {
  merge: (own, loaded) => mergedLists(own, loaded, mergedIteration),
  fits(spec, value) {
    const isStep = ({ result, nodes, ...rest }) =>
      isText(result) && isBlank(rest) && (isBlank(nodes) || INPUTS.table.fits(spec.table, nodes));
    return (
      Array.isArray(value) &&
      value.length <= spec.count &&
      value.every((step) => isBlank(step) || (isObject(step) && isStep(step)))
    );
  },
  build(spec, value, change) {
    const steps = Array.from({ length: spec.count }, (_, index) => ({
      result: null,
      nodes: {},
      ...(value?.[index] || {}),
    }));
    const panels = steps.map(() => h("div", { class: "iteration" }));
    const tabs = steps.map((_, index) =>
      button(String(index + 1), () => open(index), { "aria-label": `Iteration ${index + 1}` }),
    );

    const setter = (index, key) => (entry) => {
      steps[index] = { ...steps[index], [key]: entry };
      tabs[index].classList.toggle("filled", !isBlank(steps[index]));
      change([...steps]);
    };

    function copy(index) {
      setter(index, "nodes")(mergedObjects(steps[index - 1].nodes || {}, steps[index].nodes || {}, mergedRow));
      fill(index);
      panels[index].querySelector("input").focus();
    }

    function fill(index) {
      const result = textBox(`Result of iteration ${index + 1}`, steps[index].result, setter(index, "result"));
      const copier = index > 0 && button(`Fill blanks from iteration ${index}`, () => copy(index), { class: "link" });
      panels[index].replaceChildren(
        h("div", { class: "blanks" }, h("span", {}, `Result of iteration ${index + 1}`), result, copier),
        plainInput(spec.table, steps[index].nodes, setter(index, "nodes")),
      );
    }

    function open(index) {
      spec.state.tab = index;
      if (!panels[index].firstChild) fill(index);
      panels.forEach((panel, at) => panel.classList.toggle("open", at === index));
      tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", at === index));
    }

    tabs.forEach((tab, index) => tab.classList.toggle("filled", !isBlank(steps[index])));
    steps.forEach((step, index) => isBlank(step) || fill(index));
    open(spec.state.tab ?? 0);
    const element = h(
      "div",
      { class: "iterations" },
      h("div", { class: "row tabs on-screen" }, "Iteration", tabs),
      panels,
    );
    element.fillAll = () => panels.forEach((panel, index) => panel.firstChild || fill(index));
    return element;
  },
};

addEventListener("unfold", () => document.querySelectorAll(".iterations").forEach((each) => each.fillAll()));

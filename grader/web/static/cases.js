// An answer that depends on a parameter: any input, once for each case.

import { button, h, isBlank, isObject, mapOf, objectOf, SHEET, textBox } from "./dom.js";
import { plainInput } from "./fields.js";

export const OTHERWISE = SHEET.otherwise;
const CASE_LABEL = new RegExp(SHEET.caseLabel, "iu");

export const hasCases = (value) => isObject(value) && Object.keys(value).some((label) => CASE_LABEL.test(label));

export function inputFor(spec, value, change) {
  return spec.cases ? casesInput(spec, value, change) : plainInput(spec, value, change);
}

function casesInput(spec, value, change) {
  const given = hasCases(value) ? mapOf(value) : new Map([[OTHERWISE, value]]);
  const last = { then: given.get(OTHERWISE) ?? null };
  const cases = [...given].filter(([when]) => when !== OTHERWISE).map(([when, then]) => ({ when, then }));
  const element = h("div", { class: "stack" });

  function report() {
    noteResults();
    const written = cases.filter(({ when, then }) => when.trim() || !isBlank(then));
    const pairs = written.map(({ when, then }) => [when, then]);
    change(cases.length ? objectOf([...pairs, [OTHERWISE, last.then]]) : last.then);
  }

  // A case that has a result needs a condition.
  const noteResults = () =>
    element
      .querySelectorAll(".when")
      .forEach((box, at) => (box.dataset.hasResult = isBlank(cases[at].then) ? "" : "yes"));

  const setter = (row, key) => (value) => {
    row[key] = value;
    report();
  };
  const result = (row, bare) => plainInput(bare ? { ...spec, hint: "" } : spec, row.then, setter(row, "then"));

  function add() {
    // What is already written becomes the first case.
    const isFirst = !cases.length;
    cases.push({ when: "", then: isFirst ? last.then : null });
    if (isFirst) last.then = null;
    redraw();
    report();
    [...element.querySelectorAll(".when")].at(-1).focus();
  }

  function remove(row) {
    cases.splice(cases.indexOf(row), 1);
    if (!cases.length && isBlank(last.then)) last.then = row.then;
    redraw();
    report();
    adder.focus();
  }

  function caseRow(row, index) {
    const when = textBox(`Condition ${index + 1}`, row.when, setter(row, "when"), {
      class: "when",
      placeholder: `as ${spec.cases}`,
    });
    const head = h(
      "div",
      { class: "row" },
      index ? "Else if" : "If",
      when,
      button("Remove", () => remove(row), { class: "link" }),
    );
    return h("div", { class: "case" }, head, result(row, true));
  }

  const adder = button("Add a case", add, { class: "link" });

  function redraw() {
    const rest = cases.length ? h("div", { class: "case" }, h("div", {}, "Otherwise"), result(last)) : result(last);
    element.replaceChildren(...cases.map(caseRow), rest, h("div", {}, adder));
    noteResults();
  }

  redraw();
  return element;
}

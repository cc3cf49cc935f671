// Inputs that need no picture.

import {
  freshId,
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
  typeset,
} from "./dom.js";
import { filledIn, mergedLists, mergedObjects } from "./merge.js";

INPUTS.text = {
  fits: (spec, value) => isText(value),
  build: (spec, value, change) => h("div", {}, textBox("Answer", value, change, { class: "long" }), hint(spec.hint)),
};

INPUTS.essay = {
  fits: (spec, value) => isText(value),
  build(spec, value, change) {
    const printed = h("div", { class: "on-paper essay" }, value ?? ""); // a textarea would print only what is in view
    const oninput = (event) => change((printed.textContent = event.target.value));
    const box = h("textarea", { "aria-label": "Answer", class: "on-screen", rows: 5, value: value ?? "", oninput });
    return h("div", {}, box, printed);
  },
};

const isOption = (spec, value) => spec.options.some((option) => same(option.value, value));

export function radios(options, value, change) {
  const name = freshId();
  return options.map((option) =>
    tickBox(typeset(option.html), same(option.value, value), () => change(option.value), {
      type: "radio",
      name,
      "aria-label": option.label,
    }),
  );
}

INPUTS.choice = {
  fits: isOption,
  build: (spec, value, change) => h("div", { class: "row", role: "radiogroup" }, radios(spec.options, value, change)),
};

// One box says that none applies: the option at `spec.none`, or else the sheet's own.
INPUTS.several = {
  fits: (spec, value) =>
    Array.isArray(value) &&
    value.every((each) => isOption(spec, each)) &&
    (value.length < 2 || !value.includes(spec.options[spec.none]?.value)),
  build(spec, value, change) {
    const tick = (label) => label.firstChild;
    const noneOption = spec.options[spec.none];
    const options = spec.options.filter((option) => option !== noneOption);
    const isChosen = (option) => Boolean(value?.some((each) => same(each, option?.value)));
    const boxes = options.map((option) =>
      tickBox(
        typeset(option.html),
        isChosen(option),
        () => {
          const chosen = options.filter((_, index) => tick(boxes[index]).checked).map((each) => each.value);
          tick(none).checked = false;
          change(chosen.length ? chosen : null);
        },
        { "aria-label": option.label },
      ),
    );
    const none = tickBox(
      typeset(noneOption?.html ?? "None applies"),
      same(value, []) || isChosen(noneOption),
      (checked) => {
        for (const box of boxes) tick(box).checked = false;
        change(checked ? [] : null);
      },
    );
    return h("div", { class: "row" }, boxes, none);
  },
};

// Each line is the text around its blanks.
const blanksIn = (spec) => spec.lines.reduce((count, line) => count + line.length - 1, 0);

INPUTS.blanks = {
  merge: (own, loaded) => mergedLists(own, loaded, filledIn),
  fits: (spec, value) => isTexts(value) && value.length === blanksIn(spec),
  build(spec, value, change) {
    const contents = value ? [...value] : Array(blanksIn(spec)).fill(null);
    let count = 0;
    const blank = (before) => {
      const index = count++;
      return textBox(
        `Blank ${index + 1}, after ${typeset(before).textContent.trim() || "the start"}`,
        contents[index],
        (text) => {
          contents[index] = text;
          change([...contents]);
        },
      );
    };
    const line = (parts) => parts.flatMap((part, at) => [typeset(part), at < parts.length - 1 ? blank(part) : null]);
    return h(
      "div",
      {},
      spec.lines.map((parts) => h("div", { class: "blanks" }, line(parts))),
      hint(spec.hint),
    );
  },
};

INPUTS.assignment = {
  merge: (own, loaded) => mergedObjects(own, loaded, filledIn),
  fits: (spec, value) =>
    value === spec.impossible ||
    (isObject(value) && Object.entries(value).every(([name, each]) => spec.variables.includes(name) && isText(each))),
  build(spec, value, change) {
    const values = mapOf(isObject(value) ? value : null);
    const field = (name, at) =>
      h(
        "label",
        { class: "blanks" },
        typeset(`${spec.labels[at]} =`),
        textBox(name, values.get(name), (text) => change(objectOf(values.set(name, text)))),
      );
    const fields = h("fieldset", { class: "row", disabled: value === spec.impossible }, spec.variables.map(field));
    const impossible = tickBox("It is impossible", fields.disabled, (checked) => {
      fields.disabled = checked;
      change(checked ? spec.impossible : objectOf(values));
    });
    return h("div", { class: "stack" }, fields, h("div", { class: "row" }, impossible));
  },
};

// An answer from a hand-written file that its input cannot show is kept as it is, and can be edited as JSON.
function asWritten(value, change) {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const oninput = (event) => {
    try {
      change(/^\s*[[{]/.test(event.target.value) ? parseJson(event.target.value) : event.target.value);
    } catch {
      change(event.target.value);
    }
  };
  const box = h("textarea", {
    "aria-label": "Answer as written",
    class: "code",
    rows: 2 + Math.min(text.length >> 6, 10),
    value: text,
    oninput,
  });
  return h("div", {}, box, hint("This is kept as your file has it. Press Clear to get the usual input back."));
}

// Numbers stay as typed where the browser allows: 2.30 says more than 2.3.
export const parseJson = (text) =>
  JSON.parse(text, (key, value, context) => (typeof value === "number" ? (context?.source ?? value) : value));

export function plainInput(spec, value, change) {
  const input = INPUTS[spec.kind];
  if (isBlank(value)) return input.build(spec, null, change);
  return input.fits(spec, value) ? input.build(spec, value, change) : asWritten(value, change);
}

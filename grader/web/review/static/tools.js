// The right of the page: the rubric, the score and the comment, and who is in the group.

import { button, h, isObject, same, tickBox, typeset } from "../../static/dom.js";
import { linkTo } from "./card.js";
import { WHOLE, act, openGroup, openNextWaiting, save, setItemPoints, state } from "./state.js";

const MOST_MEMBERS = 500; // that are listed
const RULINGS = {
  accept: "Let the marks stand",
  "accept late": "Let them stand, as late",
  excuse: "Let them stand, with no late penalty",
  ignore: "Set this submission aside",
};

const keyed = (key, label, action, attributes) =>
  button([h("kbd", {}, key), label], () => act(action), { "data-key": key, ...attributes });

// A digit ticks an item of the rubric. Without items it is the score, and for a whole submission a ruling.
export function pressDigit(digit) {
  const { group, card } = state;
  if (same(group.ids, WHOLE)) return card.hasPage && RULINGS[rulingAt(digit)] && save({ score: rulingAt(digit) });
  if (!card.items.length) return save({ score: String(digit) });
  if (digit > card.items.length) return undefined;
  const ticked = new Set(digit ? (group.ticked ?? []).map((place) => place + 1) : []);
  if (digit && !ticked.delete(digit)) ticked.add(digit);
  return save({ score: `items ${[...ticked].sort((a, b) => a - b).join(" ") || "none"}` });
}

const rulingAt = (digit) => Object.keys(RULINGS)[digit - 1];
export const giveFullMarks = () => !same(state.group.ids, WHOLE) && save({ score: state.card.most });

// Enter saves it, and so does leaving it. Escape puts it back.
function cell(tag, id, label, value, onSave, attributes = {}) {
  const onkeydown = (event) => {
    if (event.key === "Escape") event.target.value = value;
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      event.stopPropagation();
      event.target.blur();
    }
  };
  const onblur = ({ target }) => {
    if (target.value !== value) act(() => onSave(target.value));
    value = target.value;
  };
  return h(tag, { id, "aria-label": label, value, autocomplete: "off", onkeydown, onblur, ...attributes });
}

function field(key, label, box) {
  return h("label", { class: "field" }, h("span", {}, h("kbd", {}, key), label), box);
}

function rubricView({ items }, { ticked }) {
  const rows = items.map(({ html, points }, at) => {
    const pressed = { "aria-pressed": String(Boolean(ticked?.includes(at))) };
    const box = cell("input", null, `Points of item ${at + 1}`, points, (typed) => setItemPoints(at + 1, typed));
    return h(
      "div",
      { class: "item" },
      keyed(at + 1, typeset(html), () => pressDigit(at + 1), pressed),
      box,
    );
  });
  return [...rows, keyed(0, "No item applies", () => pressDigit(0), { "aria-pressed": String(same(ticked, [])) })];
}

// A box for each entry, and for each label. Returns the boxes, and a function that reads them.
function editorOf(value, label = "What was meant") {
  if (!isObject(value) && !(Array.isArray(value) && value.some((each) => typeof each === "object" && each))) {
    const box = h("input", { "aria-label": label, value: [value ?? ""].flat().join(", "), autocomplete: "off" });
    const first = box.value;
    return [box, () => (box.value === first ? value : box.value)];
  }
  const parts = Object.entries(value).map(([name, part]) => {
    const nameBox = isObject(value) && h("input", { "aria-label": `Label ${name}`, value: name, class: "label" });
    const [view, read] = editorOf(part, label === "What was meant" ? name : `${label} ${name}`);
    return [h("div", { class: "entry" }, nameBox, view), () => (nameBox ? [nameBox.value, read()] : read())];
  });
  const readAll = () => parts.map(([, read]) => read());
  return [
    h(
      "div",
      {},
      parts.map(([view]) => view),
    ),
    () => (isObject(value) ? Object.fromEntries(readAll()) : readAll()),
  ];
}

function meantView(card, group) {
  const typed = /^means\b:?\s*(.*)/is.exec(group.score)?.[1];
  let start = typed ?? card.given;
  try {
    if (/^[[{]/.test(typed)) start = JSON.parse(typed);
  } catch {
    // It was typed in a spreadsheet, and stays text.
  }
  const [view, read] = editorOf(start);
  const onsubmit = (event) => {
    event.preventDefault();
    const meant = read();
    document.activeElement.blur();
    act(() => save({ score: `means ${typeof meant === "string" ? meant : JSON.stringify(meant)}` }));
  };
  const heading = h("span", { class: "quiet" }, h("kbd", {}, "m"), "What was meant");
  return h("form", { id: "meant", onsubmit }, heading, view, h("button", {}, "Let the solver mark this"));
}

function membersView({ members }) {
  const chosen = () => (state.chosen ??= new Set(members.map(({ id }) => id)));
  const choose = (ids) => act(() => (state.chosen = ids && new Set(ids)));
  const row = ({ id, name }) => {
    const tick = (isOn) => act(() => chosen()[isOn ? "add" : "delete"](id));
    const look = button("Look", () => act(() => openGroup(state.group, id)), {
      class: "link",
      "aria-label": `Look at ${name}`,
    });
    return h("div", { class: "item" }, tickBox(name, !state.chosen || state.chosen.has(id), tick), look);
  };
  const all = [
    button("All", () => choose(null), { class: "link" }),
    button("None", () => choose([]), { class: "link" }),
  ];
  const size = state.chosen ? `${state.chosen.size} of ` : "";
  const summary = h("summary", {}, `The next mark goes to ${size}${members.length} students`);
  const list = h("div");
  const ontoggle = () => list.replaceChildren(...members.slice(0, MOST_MEMBERS).map(row));
  return h("details", { id: "members", ontoggle }, summary, all, list);
}

export function toolsView() {
  const { card, group, member } = state;
  if (!card) return [];
  const isWhole = same(group.ids, WHOLE);
  const rulings = Object.entries(RULINGS).map(([word, label], at) =>
    keyed(at + 1, label, () => pressDigit(at + 1), { "aria-pressed": String(group.score === word) }),
  );
  const isNumber = !/^(items?|means|accept|excuse|ignore)\b/i.test(group.score);
  const page = { href: linkTo("feedback", { submission: member.id }), target: "_blank" };
  const full = state.pile.wrong ? `Accept it${group.members.length > 1 ? " for all of them" : ""}` : "Full marks";
  const box = (tag, id, label, value, name) => cell(tag, id, label, value, (typed) => save({ [name]: typed }));
  return [
    h("h2", {}, h("span", {}, member.name), h("span", { id: "points" }, group.points || `?/${card.most}`)),
    card.hasPage && h("p", {}, h("a", page, "Their feedback page")),
    group.members.length > 1 && membersView(group),
    card.advice?.html && typeset(card.advice.html, { class: "written right" }),
    ...(card.items?.length ? rubricView(card, group) : []),
    ...(isWhole ? (card.hasPage ? rulings : []) : [keyed("f", full, giveFullMarks)]),
    card.isSolved && meantView(card, group),
    field(
      "s",
      `${isWhole ? "Total" : "Score"}, of ${card.most}`,
      box("input", "score", "Score", isNumber ? group.score : "", "score"),
    ),
    field("c", "Comment for the student", box("textarea", "comment", "Comment", group.comment, "comment")),
    isWhole &&
      card.hasPage &&
      field("t", "Credit it to", box("input", "credit", "Credit to", group.creditTo, "credit_to")),
    (group.score || group.comment || group.creditTo) &&
      keyed("x", "Remove what is typed", () => save({ score: "", comment: "", credit_to: "" })),
    keyed("Enter", "Next that waits", openNextWaiting, { class: "primary" }),
    h(
      "p",
      { class: "quiet" },
      !isWhole && !card.items.length && "A digit gives that score. ",
      "j goes down the list, and k up.",
    ),
  ].filter(Boolean);
}

// The two lists on the left: questions, and the groups of answers to one.

import { button, h, same } from "../../static/dom.js";
import { WHOLE, act, openGroup, openPile, state } from "./state.js";

const MOST_FOUND = 50;
const NEARBY = 150; // groups that are listed on each side of the one that is open

function entry(label, figure, isCurrent, action, kind = "") {
  const parts = [h("span", {}, label), h("b", {}, figure)];
  return button(parts, () => act(action), { "aria-current": isCurrent, class: kind });
}

export function pileList() {
  const { questions } = state.overview;
  const { waiting } = state.progress;
  const pileEntry = (label, figure, pile, kind) =>
    entry(label, figure, same(pile, state.pile), () => openPile(pile), kind);
  const toMark = (label, ids, count) => pileEntry(label, count || "✓", { ids }, count ? "waits" : "done");
  return [
    h("h2", {}, "To mark"),
    ...questions.map(({ name, ids, sizes }, at) => (sizes.to_mark || waiting[at]) && toMark(name, ids, waiting[at])),
    toMark("Whole submissions", WHOLE, waiting.at(-1)),
    h("h2", {}, "Wrong answers"),
    ...questions.map(({ name, ids, sizes }) => sizes.wrong && pileEntry(name, sizes.wrong, { ids, wrong: true })),
  ].filter(Boolean);
}

export function groupList() {
  const at = state.groups.indexOf(state.group);
  const listed = state.groups.slice(Math.max(0, at - NEARBY), at + NEARBY).map((group) => {
    const size = group.members.length > 1 ? `${group.members.length} × ` : "";
    const figure = group.isWaiting ? "•" : (group.points ?? "");
    const open = () =>
      openGroup(state.groups.find((each) => same([each.ids, each.members[0]], [group.ids, group.members[0]])));
    return entry(group.title ?? size + group.preview, figure, group === state.group, open, group.isWaiting && "waits");
  });
  const heading = state.pile?.student ? state.member.name : `${at + 1} of ${state.groups.length}`;
  return [h("h2", {}, heading), ...listed];
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function foundStudents(query, onOpen) {
  const words = folded(query).split(/[\s,]+/);
  const matches = ({ name, handles }) => words.every((word) => folded(`${name} ${handles}`).includes(word));
  const wholeWords = ({ name }) => words.filter((word) => folded(name).split(" ").includes(word)).length;
  const found = state.overview.students.filter(matches).sort((a, b) => wholeWords(b) - wholeWords(a));
  const open = ({ id }) => {
    onOpen();
    return openPile({ student: id }, null, WHOLE);
  };
  const listed = found.slice(0, MOST_FOUND).map((each) => entry(each.name, "", false, () => open(each)));
  return [h("h2", {}, `${found.length} found`), ...listed];
}

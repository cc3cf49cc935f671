// The review page: draws the state, and takes the keys.

import { SHEET, h, same, typeset } from "../../static/dom.js";
import { answerView, filesView } from "./card.js";
import { foundStudents, groupList, pileList } from "./lists.js";
import { act, openNextWaiting, refresh, save, state, step, undo, writeOutputs } from "./state.js";
import { giveFullMarks, pressDigit, toolsView } from "./tools.js";

const byId = (id) => document.getElementById(id);
const answerPane = h("div");
const filesPane = h("div", { id: "files" });
const problemPane = h("div");
byId("card").append(answerPane, filesPane, problemPane);
let filesShown = null;
let groupShown = null;

function drawLists() {
  const query = byId("find").value.trim();
  byId("piles").replaceChildren(...pileList());
  byId("groups").replaceChildren(...(query ? foundStudents(query, () => (byId("find").value = "")) : groupList()));
  byId("groups").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

// What is being typed, or was just refused, stays in its box.
function drawTools() {
  const shown = [state.member?.id, state.group?.ids];
  const isSame = same(shown, groupShown);
  const focused = byId("tools").contains(document.activeElement) && document.activeElement;
  const isOpen = isSame && byId("members")?.open;
  const meant = isSame && state.message?.kind === "wrong" && byId("meant");
  const typing = isSame && focused?.id && focused.value;
  if (typeof typing === "string") focused.onblur = null;
  byId("tools").replaceChildren(...toolsView());
  if (byId("members"))
    byId("members").open = isOpen || Boolean(state.chosen) || state.member !== state.group.members[0];
  if (meant) byId("meant")?.replaceWith(meant);
  if (typeof typing === "string" && focused.id) Object.assign(byId(focused.id), { value: typing }).focus();
  if (!isSame) byId("card").scrollTop = 0;
  groupShown = shown;
}

state.onChange = () => {
  const notices = [state.message, ...(state.group ? [] : (state.overview?.warnings ?? []).map((text) => ({ text })))];
  const notice = ({ kind = "warning", text }) => h("p", { class: `notice ${kind}` }, text);
  byId("message").replaceChildren(...notices.filter(Boolean).map(notice));
  if (!state.overview) return;
  byId("saved").textContent = state.progress.canUndo ? `Saved in ${SHEET.file}` : "";
  byId("undo").disabled = !state.progress.canUndo;
  drawLists();
  drawTools();
  answerPane.replaceChildren(...answerView());
  problemPane.replaceChildren(typeset(state.card?.problem?.html ?? ""));
  const files = [state.member?.id, state.card?.files, state.progress.generation];
  if (!same(files, filesShown)) filesPane.replaceChildren(...filesView());
  filesShown = files;
};

const BOXES = { "/": "#find", s: "#score", c: "#comment", t: "#credit", m: "#meant input:not(.label)" };
const ON_A_GROUP = {
  f: giveFullMarks,
  x: () => save({ score: "", comment: "", credit_to: "" }),
  j: () => step(1),
  k: () => step(-1),
  ...Object.fromEntries([..."0123456789"].map((digit) => [digit, () => pressDigit(Number(digit))])),
};

function enter(box) {
  box?.focus();
  box?.select();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type]), textarea")) return;
  if (key === "Enter" && target.matches(":is(button, a, summary):focus-visible")) return;
  if (key in BOXES) enter(document.querySelector(BOXES[key]));
  else if (key === "Enter") act(openNextWaiting);
  else if (key === "u") act(undo);
  else if (key in ON_A_GROUP) act(() => state.group && ON_A_GROUP[key]());
  else return;
  event.preventDefault();
});

// After a click, Enter goes on to the next answer, and does not press the button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
byId("find").oninput = drawLists;
byId("find").onkeydown = (event) => {
  if (event.key !== "Enter" || !event.target.value.trim()) return;
  byId("groups").querySelector("button")?.click();
  event.target.blur();
};
byId("undo").onclick = () => act(undo);
byId("refresh").onclick = () => act(refresh);
byId("write").onclick = () => act(writeOutputs);
act(refresh);

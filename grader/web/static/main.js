// Puts the sheet together.

import { button, h, isTexts, same, SHEET, textBox } from "./dom.js";
import { check, complain, summary, toggleSteps } from "./check.js";
import {
  download,
  isAllowedName,
  loadAnswers,
  mayCarryOver,
  readSubmission,
  submission,
  suggestedName,
} from "./files.js";
import { isWork, mergedNames } from "./merge.js";
import { Picture } from "./picture.js";
import { Question } from "./question.js";
import { forgetAll, markSaved, recall, remember, say, storageKey, whenErasedElsewhere } from "./storage.js";
import "./tables.js";

const byId = (id) => document.getElementById(id);
const [NAMES_KEY, FILE_KEY] = [storageKey("students"), storageKey("file name")];
const [fewestNames, mostNames] = SHEET.groupSize ?? [1, Infinity];
let names = recall(NAMES_KEY) ?? [...SHEET.students];

const students = () => names.map((name) => name.trim()).filter(Boolean);

const questions = SHEET.problems.flatMap((problem, index) => {
  const section = document.querySelectorAll(".problem")[index];
  const forms = section.querySelectorAll(".question");
  if (problem.picture !== null) section.querySelector(".overview").append(new Picture(problem.picture).element);
  return problem.questions.map((question, at) => new Question(problem, question, forms[at], showProgress));
});

function showProgress() {
  byId("progress").textContent =
    `${questions.filter((each) => each.isAnswered).length} of ${questions.length} answered`;
}

function namesChanged() {
  remember(NAMES_KEY, names);
  showFileName();
}

function showFileName() {
  byId("file-name").value = recall(FILE_KEY) ?? suggestedName(students());
}

function drawNames() {
  while (names.length < fewestNames) names.push("");
  const field = (name, index) => {
    const label = names.length > 1 ? `Name ${index + 1}` : "Name";
    const change = (text) => {
      names[index] = text;
      namesChanged();
    };
    return h("label", { class: "field" }, label, textBox(label, name, change, { autocapitalize: "words" }));
  };
  const add = () => {
    names.push("");
    drawNames();
    [...byId("students").querySelectorAll("input")].at(-1).focus();
  };
  byId("students").replaceChildren(
    ...names.map(field),
    names.length < mostNames ? button("Add a name", add, { class: "link" }) : "",
  );
}

byId("file-name").oninput = (event) => remember(FILE_KEY, event.target.value.trim() || null);

byId("download").onclick = () => {
  const stem =
    byId("file-name")
      .value.trim()
      .replace(/\.json$/i, "") || suggestedName(students());
  if (!isAllowedName(stem)) {
    say(`The file name must match ${SHEET.fileName}. Change it under "Hand in".`, "warning");
    if (!confirm(`The rules do not allow the file name "${stem}". Download it anyway?`))
      return byId("file-name").focus();
  }
  download(submission(students(), questions), stem);
  markSaved();
  const open = questions.filter((each) => !each.isAnswered).length;
  const faults = [
    students().length > mostNames && `It names more than ${mostNames}.`,
    students().length < fewestNames &&
      (students().length ? `A group needs ${fewestNames} names.` : "It names nobody yet."),
    open && `${open} of ${questions.length} questions have no answer.`,
  ].filter(Boolean);
  say([`Downloaded ${stem}.json.`, ...faults].join(" "), faults.length ? "warning" : "");
};

byId("load").onclick = () => byId("file").click();

byId("file").onchange = async ({ target }) => {
  try {
    const found = await readSubmission(target.files[0]);
    const { loaded, leftOut } = loadAnswers(found, questions);
    const named = [found.students].flat();
    if (isTexts(named) && (loaded || !leftOut.length)) {
      names = mergedNames(names, named);
      drawNames();
      namesChanged();
    }
    const rest = leftOut.length ? ` Left out, as they belong to another sheet or version: ${leftOut.join(", ")}.` : "";
    say(`Answers loaded: ${loaded}.${rest}`, rest && "warning");
  } catch (error) {
    complain(error);
  }
  target.value = "";
};

byId("erase").onclick = () => {
  if (!confirm("Erase your names and all answers from this browser? A file that you downloaded stays.")) return;
  forgetAll();
  blankOut();
  location.reload();
};

function blankOut() {
  for (const question of questions) question.blankOut();
  names = [...SHEET.students];
  say("");
  drawNames();
  showFileName();
}

whenErasedElsewhere(blankOut);

// Another tab of this sheet changed something.
addEventListener("storage", ({ key }) => {
  const question = questions.find((each) => each.key === key);
  if (question && !same(question.value, recall(key))) question.showStored();
  if (key === NAMES_KEY) {
    names = recall(key) ?? [...SHEET.students];
    drawNames();
    showFileName();
  }
});

if (SHEET.level) {
  // Free text is for a person to read, so the server is never sent any.
  const computed = questions.filter((each) => each.input.kind !== "essay");
  const checked = (shown) => check(submission(students(), computed), shown);
  byId("check").onclick = () => checked(computed).then((result) => say(summary(result)), complain);
  for (const question of computed) {
    const steps = button("Show the steps", () => toggleSteps(question).catch(complain), { class: "link" });
    question.part("tools").prepend(h("button", {}, "Check"), SHEET.level === "full" && !question.isGraded ? steps : "");
    question.form.addEventListener("submit", () => checked([question]).catch(complain));
  }
}

// A tree may have been mended since this browser last saw it.
for (const { id, fingerprint } of SHEET.problems) {
  const before = recall(storageKey("version", id)) ?? fingerprint;
  const earlier = questions
    .filter((each) => each.problem === id && before !== fingerprint && !each.isAnswered)
    .map((each) => [each, recall(storageKey(id, before, each.id, each.input.kind))])
    .filter(([, value]) => isWork(value));
  if (earlier.length && mayCarryOver(id)) for (const [question, value] of earlier) question.replace(value);
}

drawNames();
showFileName();
showProgress();

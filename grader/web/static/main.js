// Puts the sheet together.

import { button, h, isTexts, same, SHEET, textBox } from "./dom.js";
import { complain } from "./check.js";
import { addChecks, checkFile } from "./checking.js";
import {
  download,
  isAllowedName,
  isForOtherTrees,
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
import "./entries.js";
import "./printing.js";
import "./tables.js";
import "./watch.js";

const byId = (id) => document.getElementById(id);
const [NAMES_KEY, FILE_KEY] = [storageKey("students"), storageKey("file name")];
const [fewestNames, mostNames] = SHEET.groupSize ?? [1, Infinity];
let names = recall(NAMES_KEY) ?? [...SHEET.students];

const students = () => names.map((name) => name.trim()).filter(Boolean);

const questions = SHEET.problems.flatMap((problem, index) => {
  const section = document.querySelectorAll(".problem")[index];
  const forms = section.querySelectorAll(".question");
  if (problem.picture !== null) section.querySelector(".overview").append(new Picture(problem.picture).element);
  return problem.questions.map((question, at) => new Question(problem, question, forms[at], answerChanged));
});

function showProgress() {
  const doubted = questions.filter((each) => each.isInDoubt).length;
  const answered = questions.filter((each) => each.isAnswered && !each.isInDoubt).length;
  byId("progress").textContent = `${answered} of ${questions.length} answered${doubted ? `, ${doubted} to mend` : ""}`;
}

addEventListener("doubts", showProgress);

function answerChanged() {
  if (document.querySelector("#message .total")) say("");
  showProgress();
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
    say(`The file name must match ${SHEET.fileName.shown}. Change it under "Hand in".`, "warning");
    if (!confirm(`The rules do not allow the file name "${stem}". Download it anyway?`))
      return byId("file-name").focus();
  }
  download(submission(students(), questions), stem);
  markSaved();
  const open = questions.filter((each) => !each.isAnswered).length;
  for (const question of questions) question.showDoubts();
  const doubted = questions.filter((each) => each.isInDoubt);
  const faults = [
    doubted.length &&
      `Marked boxes cannot be read, in ${doubted.map((each) => each.place).join(", ")}. Mend them, and download again.`,
    students().length > mostNames && `It names more than ${mostNames}.`,
    students().length < fewestNames &&
      (students().length ? `A group needs ${fewestNames} names.` : "It names nobody yet."),
    open && `${open} of ${questions.length} questions have no answer.`,
  ].filter(Boolean);
  say([`Downloaded ${stem}.json.`, ...faults].join(" "), faults.length ? "warning" : "");
  doubted[0]?.form.scrollIntoView({ block: "center" });
};

byId("load").onclick = () => byId("file").click();

byId("file").onchange = async ({ target }) => {
  try {
    const [file] = target.files;
    const found = await readSubmission(file);
    if (!isForOtherTrees(found)) load(found);
    else if (SHEET.isPractice) await checkFile(file.name, found, questions);
    else throw new Error(`${file.name} belongs to another variant.`);
  } catch (error) {
    complain(error);
  }
  target.value = "";
};

function load(found) {
  const { loaded, leftOut } = loadAnswers(found, questions);
  const named = [found.students].flat();
  if (isTexts(named) && (loaded || !leftOut.length)) {
    names = mergedNames(names, named);
    drawNames();
    namesChanged();
  }
  const rest = leftOut.length ? ` Left out, as they belong to another sheet or version: ${leftOut.join(", ")}.` : "";
  say(`Answers loaded: ${loaded}.${rest}`, rest && "warning");
}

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

if (SHEET.level) addChecks(questions, students);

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

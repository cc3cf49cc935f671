// One question: its answer, the way back to earlier ones, and its tools.

import { button, isBlank } from "./dom.js";
import { inputFor } from "./cases.js";
import { markDoubts } from "./doubts.js";
import { centreOn } from "./picture.js";
import { isWork } from "./merge.js";
import { recall, remember, storageKey } from "./storage.js";

// A message that appeared sooner would move the button that is being pressed from under the pointer.
function afterThisClickOrKey(show) {
  const done = new AbortController();
  const later = () => {
    done.abort();
    setTimeout(show);
  };
  for (const kind of ["click", "keyup"]) addEventListener(kind, later, { signal: done.signal });
}

export class Question {
  constructor(problem, { id, input, isGraded }, form, onChange) {
    Object.assign(this, { problem: problem.id, fingerprint: problem.fingerprint, id, isGraded, form, onChange });
    this.input = { ...input, state: {}, gaps: [...form.querySelectorAll(".gap")] };
    this.key = storageKey(problem.id, problem.fingerprint, id, input.kind);
    this.value = recall(this.key);
    this.history = [];
    this.undoer = button("Undo", () => this.undo(), { class: "link" });
    this.clearer = button("Clear", () => this.replace(null), { class: "link" });
    this.part("tools").append(this.undoer, this.clearer);
    form.addEventListener("focusout", () => afterThisClickOrKey(() => this.showDoubts(document.activeElement)));
    form.onsubmit = (event) => event.preventDefault();
    this.draw();
  }

  part(name) {
    return this.form.querySelector(`:scope > .${name}`);
  }

  // As the sheet numbers it.
  get place() {
    const problem = this.form.closest(".problem").querySelector("h2 span")?.textContent.split(":")[0];
    return [problem, this.form.querySelector("h3 span").textContent].filter(Boolean).join(" ");
  }

  get isAnswered() {
    return !isBlank(this.value);
  }

  draw() {
    this.typingIn = null;
    for (const gap of this.input.gaps) gap.replaceChildren(gap.dataset.gap);
    this.part("answer").replaceChildren(inputFor(this.input, structuredClone(this.value), (value) => this.edit(value)));
    this.refresh();
    this.showDoubts();
  }

  showDoubts(typingIn = null) {
    const doubts = markDoubts(this.form, this.input, typingIn);
    this.isInDoubt = doubts.length > 0;
    this.part("doubt").textContent = doubts.slice(0, 3).join(" ");
    this.form.dispatchEvent(new Event("doubts", { bubbles: true }));
  }

  // A run of typing in one box is one step to undo.
  edit(value) {
    const box = document.activeElement.matches("textarea, input:not([type])") ? document.activeElement : null;
    if (!box || box !== this.typingIn) this.history.push(this.value);
    this.typingIn = box;
    this.store(value);
    this.showDoubts(box);
  }

  replace(value) {
    this.history.push(this.value);
    this.store(value);
    this.draw();
  }

  // What another tab did can be undone there. Here, Undo could only bring back what was erased.
  showStored() {
    this.history = [];
    this.show(recall(this.key));
    this.draw();
  }

  undo() {
    this.store(this.history.pop());
    this.draw();
  }

  // With no way back.
  blankOut() {
    this.history = [];
    this.show(null);
    this.part("steps").replaceChildren();
    this.draw();
  }

  store(value) {
    this.show(value);
    remember(storageKey("version", this.problem), this.fingerprint);
    remember(this.key, this.value);
  }

  show(value) {
    this.value = isWork(value) ? structuredClone(value) : null;
    this.showVerdict(null);
    this.refresh();
    this.onChange();
  }

  refresh() {
    this.undoer.disabled = !this.history.length;
    this.clearer.disabled = this.value === null;
  }

  showVerdict(content, slip = null) {
    this.part("verdict").replaceChildren(content ?? "");
    this.hasVerdict = Boolean(content);
    // With several cases or iterations, the slip's node does not tell which picture is meant.
    for (const group of this.part("answer").querySelectorAll("[data-node]:not(.case *, .iteration *)")) {
      group.classList.toggle("is-slip", group.dataset.node === slip);
    }
    centreOn(this.part("answer").querySelectorAll(".is-slip > .slip"));
  }
}

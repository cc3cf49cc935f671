// One question: its answer, the way back to earlier ones, and its tools.

import { button, isBlank } from "./dom.js";
import { inputFor } from "./cases.js";
import { isWork } from "./merge.js";
import { recall, remember, storageKey } from "./storage.js";

export class Question {
  constructor(problem, { id, input, isGraded }, form, onChange) {
    Object.assign(this, { problem: problem.id, fingerprint: problem.fingerprint, id, input, isGraded, form, onChange });
    this.key = storageKey(problem.id, problem.fingerprint, id, input.kind);
    this.value = recall(this.key);
    this.history = [];
    this.undoer = button("Undo", () => this.undo(), { class: "link" });
    this.clearer = button("Clear", () => this.replace(null), { class: "link" });
    this.part("tools").append(this.undoer, this.clearer);
    form.onsubmit = (event) => event.preventDefault();
    this.draw();
  }

  part(name) {
    return this.form.querySelector(`:scope > .${name}`);
  }

  get isAnswered() {
    return !isBlank(this.value);
  }

  draw() {
    this.typingIn = null;
    this.part("answer").replaceChildren(inputFor(this.input, structuredClone(this.value), (value) => this.edit(value)));
    this.refresh();
  }

  // A run of typing in one box is one step to undo.
  edit(value) {
    const box = document.activeElement.matches("textarea, input:not([type])") ? document.activeElement : null;
    if (!box || box !== this.typingIn) this.history.push(this.value);
    this.typingIn = box;
    this.store(value);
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
    // With several cases or iterations, the slip's node does not tell which picture is meant.
    for (const group of this.part("answer").querySelectorAll("[data-node]:not(.case *, .iteration *)")) {
      group.classList.toggle("is-slip", group.dataset.node === slip);
    }
  }
}

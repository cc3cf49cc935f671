// The middle of the page: the answer, the student's files, and the problem.

import { h, typeset } from "../../static/dom.js";
import { ask } from "../../static/requests.js";
import { state } from "./state.js";

export const linkTo = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

export function answerView() {
  const { card } = state;
  if (!card) return [h("p", { class: "quiet" }, "There is nothing here to mark. You can still find a student.")];
  return [
    ...card.notes.map((note) => h("p", { class: "notice warning" }, note)),
    card.answer && typeset(card.answer.html),
  ].filter(Boolean);
}

export function filesView() {
  return (state.card?.files ?? []).map((name, file) => {
    const which = { submission: state.member.id, file };
    const view = h("section", { class: "file" }, h("p", {}, h("a", { href: linkTo("file", which) }, name)));
    const say = (text) => h("p", { class: "quiet" }, text);
    const cannot = "This cannot be shown here. Its name downloads it.";
    ask("pages", which).then(
      ({ pages, shown }) => {
        for (let page = 0; page < shown; page++) {
          const onerror = (event) => event.target.replaceWith(say(cannot));
          const alt = `Page ${page + 1} of ${name}`;
          const src = linkTo("picture", { ...which, page });
          view.append(h("a", { href: src, target: "_blank" }, h("img", { loading: "lazy", alt, onerror, src })));
        }
        if (!pages || shown < pages)
          view.append(say(pages ? `It has ${pages} pages. Download it for the rest.` : cannot));
      },
      (error) => view.append(say(error.message)),
    );
    return view;
  });
}

// Work is kept in the browser, each answer under a key of its own, so that two tabs never overwrite each other's.

let isUnsaved = false;

const storageKey = (...parts) => JSON.stringify(["grader", SHEET.title, SHEET.students, SHEET.variant, ...parts]);

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    isUnsaved = true;
    say("This browser does not keep your work. Press Download before you leave.", "warning");
  }
}

// Work on earlier versions of this sheet too.
function forgetAll() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(storageKey().slice(0, -1))) remember(key, null);
}

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

function say(text, tone = "") {
  const line =
    text &&
    h(
      "p",
      { class: `notice ${tone}` },
      h("span", {}, text),
      button("×", () => say(""), { class: "link", "aria-label": "Dismiss" }),
    );
  document.getElementById("message").replaceChildren(line);
}

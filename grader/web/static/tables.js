// Values by node, typed on the tree; and one such table for each iteration of a search.

// A row is one text, a list with one for each player, or an object by field. These go to and from a list of texts.
const ROWS = {
  single: { fits: (row) => isText(row), read: (row) => [row], write: ([text]) => text },
  list: {
    fits: (row, names) => isTexts(row) && row.length === names.length,
    read: (row) => [...row],
    write: (texts) => texts,
  },
  object: {
    fits: (row, names) =>
      isObject(row) && Object.entries(row).every(([name, text]) => names.includes(name) && isText(text)),
    read: (row, names) => names.map((name) => row[name]),
    write: (texts, names) => objectOf(names.map((name, index) => [name, texts[index]])),
  },
};

const fieldNames = (spec) => spec.fields.map((field) => field.name);

INPUTS.table = {
  fits: (spec, value) =>
    isObject(value) &&
    Object.entries(value).every(
      ([name, row]) =>
        isBlank(row) || ((spec.others || spec.nodes.includes(name)) && ROWS[spec.row].fits(row, fieldNames(spec))),
    ),
  build(spec, value, change) {
    const [form, fields, given] = [ROWS[spec.row], fieldNames(spec), mapOf(value)];
    const rowFor = (name) => ({ name, texts: isBlank(given.get(name)) ? [] : form.read(given.get(name), fields) });
    const drawn = spec.nodes.map(rowFor);
    const others = [...given.keys()]
      .filter((name) => !spec.nodes.includes(name) && !isBlank(given.get(name)))
      .map(rowFor);

    function report() {
      const written = [...drawn, ...others].filter((row) => row.texts.some((text) => !isBlank(text)));
      change(
        objectOf(
          written.map(({ name, texts }) => [
            name,
            form.write(
              fields.map((_, at) => texts[at] ?? null),
              fields,
            ),
          ]),
        ),
      );
    }

    const boxes = (row) =>
      spec.fields.map(({ name, label }, index) => {
        const box = textBox(`${name} of ${row.name || "the node"}`, row.texts[index], (text) => {
          row.texts[index] = text;
          fit();
          report();
        });
        const fit = () => box.style.setProperty("--letters", box.value.length || 1);
        fit();
        return h("label", {}, h("span", {}, label), box);
      });

    return h(
      "div",
      {},
      spec.nodes.length > 0 && boxesOnTree(spec, drawn, boxes),
      spec.key && h("p", { class: "quiet hint" }, spec.key),
      spec.others && rowsByName(others, boxes, report),
    );
  },
};

function boxesOnTree(spec, rows, boxes) {
  const picture = new TreePicture(spec.picture);
  picture.canvas.classList.add("clickable");
  for (const row of rows) {
    const room = h("div", { class: "room", style: `--label: ${spec.labelWidth};` }, boxes(row));
    picture.place(room, picture.nodes.get(row.name).room);
  }
  return picture.element;
}

function rowsByName(rows, boxes, report) {
  const rename = (row) => (name) => {
    row.name = name;
    report();
  };
  const line = (row) =>
    h("div", { class: "blanks" }, textBox("Node", row.name, rename(row), { placeholder: "node" }), boxes(row));
  const list = h("div", {}, rows.map(line));
  const add = () => {
    rows.push({ name: "", texts: [] });
    list.appendChild(line(rows.at(-1))).firstChild.focus();
  };
  return h("div", {}, list, button("Add a node", add, { class: "link" }));
}

INPUTS.iterations = {
  fits(spec, value) {
    const isStep = ({ result, nodes, ...rest }) =>
      isText(result) && isBlank(rest) && (isBlank(nodes) || INPUTS.table.fits(spec.table, nodes));
    return (
      Array.isArray(value) &&
      value.length <= spec.count &&
      value.every((step) => isBlank(step) || (isObject(step) && isStep(step)))
    );
  },
  build(spec, value, change) {
    const steps = Array.from({ length: spec.count }, (_, index) => ({
      result: null,
      nodes: {},
      ...(value?.[index] || {}),
    }));
    const panels = steps.map(() => h("div", { class: "iteration" }));
    const tabs = steps.map((_, index) =>
      button(String(index + 1), () => open(index), { "aria-label": `Iteration ${index + 1}` }),
    );

    const setter = (index, key) => (entry) => {
      steps[index] = { ...steps[index], [key]: entry };
      tabs[index].classList.toggle("filled", !isBlank(steps[index]));
      change([...steps]);
    };

    function copy(index) {
      const own = [...mapOf(steps[index].nodes)].filter(([, row]) => !isBlank(row));
      setter(index, "nodes")({ ...steps[index - 1].nodes, ...objectOf(own) });
      fill(index);
      panels[index].querySelector("input").focus();
    }

    function fill(index) {
      const result = textBox(`Result of iteration ${index + 1}`, steps[index].result, setter(index, "result"));
      const copier = index > 0 && button(`Fill blanks from iteration ${index}`, () => copy(index), { class: "link" });
      panels[index].replaceChildren(
        h("div", { class: "blanks" }, h("span", {}, `Result of iteration ${index + 1}`), result, copier),
        plainInput(spec.table, steps[index].nodes, setter(index, "nodes")),
      );
    }

    function open(index) {
      if (!panels[index].firstChild) fill(index);
      panels.forEach((panel, at) => panel.classList.toggle("open", at === index));
      tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", at === index));
    }

    tabs.forEach((tab, index) => tab.classList.toggle("filled", !isBlank(steps[index])));
    open(0);
    const element = h(
      "div",
      { class: "iterations" },
      h("div", { class: "row tabs on-screen" }, "Iteration", tabs),
      panels,
    );
    element.fillAll = () => panels.forEach((panel, index) => panel.firstChild || fill(index));
    return element;
  },
};

addEventListener("beforeprint", () => document.querySelectorAll(".iterations").forEach((each) => each.fillAll()));

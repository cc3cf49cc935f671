// Narrows the report's list of students as a name is typed.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...document.querySelectorAll("#students tbody tr")].map((row) => [row, plain(row.textContent)]);

document.getElementById("search").oninput = ({ target }) => {
  const words = plain(target.value).split(/[\s,]+/);
  for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
};

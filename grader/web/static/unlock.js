// Opens one student's sheet from the file of the whole class. web/locked_sheet.py says how it is locked.

import { h, SHEET } from "./dom.js";

const MOST_WORDS = 8;
const byId = (id) => document.getElementById(id);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const tell = (text, tone = "warning") => byId("message").replaceChildren(h("p", { class: `notice ${tone}` }, text));

function wordsOf(name) {
  const plain = [...name.normalize("NFKD").toLowerCase()]
    .map((letter) => SHEET.plainLetters[letter] ?? letter)
    .join("");
  return plain.replace(/[\u0300-\u036f'’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

async function slowHash(password) {
  const start = await crypto.subtle.importKey("raw", new TextEncoder().encode(password), "PBKDF2", false, [
    "deriveBits",
  ]);
  const settings = { name: "PBKDF2", hash: "SHA-256", salt: bytesOf(SHEET.salt), iterations: SHEET.iterations };
  return crypto.subtle.deriveBits(settings, start, 256);
}

// What this key opens among the sealed contents, if anything.
async function opened(key, contents) {
  const tag = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", key), 0, 12)));
  if (!Object.hasOwn(contents, tag)) return null;
  const sealed = bytesOf(contents[tag]);
  const cipher = await crypto.subtle.importKey("raw", key, "AES-GCM", false, ["decrypt"]);
  return crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, 12) }, cipher, sealed.slice(12));
}

async function ownPage(id, name) {
  const plainId = id.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/^0+/, "");
  for (const word of wordsOf(name).slice(0, MOST_WORDS)) {
    const key = await opened(await slowHash(`${plainId} ${word}`), SHEET.locks);
    if (!key) continue;
    const packed = new Blob([await opened(key, SHEET.sheets)]).stream();
    const pieces = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
    return pieces.map((piece) => (typeof piece === "number" ? SHEET.shared[piece] : piece)).join("");
  }
  return null;
}

byId("unlock").onsubmit = async (event) => {
  event.preventDefault();
  if (!crypto.subtle)
    return tell("Your browser cannot open it from this address. Save this file, and open it from your disk.");
  tell("Opening…", "");
  const page = await ownPage(byId("id").value, byId("name").value);
  if (page === null) return tell("No sheet has both of these. Check them, and else ask the course staff.");
  document.open();
  document.write(page);
  document.close();
};

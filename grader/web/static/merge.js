// An answer from a file, laid over the one on the sheet. What the file leaves blank stays as the sheet has it.

import { INPUTS, isBlank, isObject, mapOf, objectOf, same, SHEET } from "./dom.js";
import { hasCases, OTHERWISE } from "./cases.js";

// Conditions that were typed before their results are work too.
export const isWork = (value) => !isLeftBlank(value) || hasCases(value);
const isLeftBlank = (value) => isBlank(value) || SHEET.leftOut.includes(value);

export function merged(spec, own, loaded) {
  if (!isWork(own) || !isWork(loaded)) return isWork(loaded) ? loaded : own;
  if (!spec.cases) return (INPUTS[spec.kind].merge ?? filledIn)(own, loaded);
  if (hasCases(own) && hasCases(loaded)) return mergedCases(spec, own, loaded);
  if (hasCases(loaded)) return casesOver(spec, own, loaded);
  if (hasCases(own)) return INPUTS[spec.kind].merge ? eachCase(own, (then) => merged(spec, then, loaded)) : loaded;
  return (INPUTS[spec.kind].merge ?? filledIn)(own, loaded);
}

// The first case that holds counts, so the sheet's cases cannot be put among other, complete ones.
function mergedCases(spec, own, loaded) {
  const isComplete = !Object.values(loaded).some(isBlank);
  if (isComplete && !same(Object.keys(own), Object.keys(loaded))) return loaded;
  const cases = mapOf(mergedObjects(own, loaded, (first, second) => merged(spec, first, second)));
  const otherwise = cases.get(OTHERWISE) ?? null;
  cases.delete(OTHERWISE);
  return objectOf([...cases, [OTHERWISE, otherwise]]);
}

// The sheet's one answer holds wherever the file's cases do not replace it.
function casesOver(spec, own, loaded) {
  const cases = eachCase(loaded, (then) => (isBlank(then) ? null : merged(spec, own, then)));
  const isReplaced = !INPUTS[spec.kind].merge && !Object.values(loaded).some(isBlank);
  return isReplaced ? cases : { ...cases, [OTHERWISE]: cases[OTHERWISE] ?? own };
}

const eachCase = (cases, change) => objectOf([...mapOf(cases)].map(([when, then]) => [when, change(then)]));

export const filledIn = (own, loaded) => (isLeftBlank(loaded) ? (own ?? null) : loaded);

export function mergedRow(own, loaded) {
  if (hasCases(own) || hasCases(loaded)) return filledIn(own, loaded);
  return Array.isArray(loaded) ? mergedLists(own, loaded, filledIn) : mergedObjects(own, loaded, filledIn);
}

export function mergedObjects(own, loaded, mergePart) {
  if (!isObject(own) || !isObject(loaded)) return filledIn(own, loaded);
  const ours = mapOf(own);
  const ownLabel = (label) =>
    ours.has(label) ? label : ([...ours.keys()].find((each) => each.toLowerCase() === label.toLowerCase()) ?? label);
  const theirs = new Map([...mapOf(loaded)].map(([label, part]) => [ownLabel(label), part]));
  const labels = new Set([...ours.keys(), ...theirs.keys()]);
  return objectOf([...labels].map((label) => [label, mergePart(ours.get(label) ?? null, theirs.get(label) ?? null)]));
}

export function mergedLists(own, loaded, mergePart) {
  if (!Array.isArray(own) || !Array.isArray(loaded)) return filledIn(own, loaded);
  const length = Math.max(own.length, loaded.length);
  return Array.from({ length }, (_, at) => mergePart(own[at] ?? null, loaded[at] ?? null));
}

// Each name once, those of the sheet first.
export function mergedNames(own, loaded) {
  const found = new Map();
  for (const name of [...own, ...loaded].map((each) => String(each ?? "").trim())) {
    const firstNameFirst = name.toLowerCase().split(/ *, */).reverse().join(" ");
    if (name && !found.has(firstNameFirst)) found.set(firstNameFirst, name);
  }
  return [...found.values()];
}

// An answer from a file, laid over the one on the sheet. What the file leaves blank stays as the sheet has it.

// Conditions that were typed before their results are work too.
const isWork = (value) => !isBlank(value) || hasCases(value);

// The inputs whose answers are made of parts that stand alone, and how each is merged.
const MERGES = {
  blanks: (spec, own, loaded) => mergedLists(own, loaded, filledIn),
  assignment: (spec, own, loaded) => mergedObjects(own, loaded, filledIn),
  moves: (spec, own, loaded) => mergedObjects(own, loaded, filledIn),
  table: (spec, own, loaded) => mergedObjects(own, loaded, mergedRow),
  iterations: (spec, own, loaded) => mergedLists(own, loaded, mergedIteration),
};

function merged(spec, own, loaded) {
  if (!isWork(own) || !isWork(loaded)) return isWork(loaded) ? loaded : own;
  if (hasCases(own) && hasCases(loaded)) return mergedCases(spec, own, loaded);
  if (hasCases(own) || hasCases(loaded)) return filledIn(own, loaded);
  return (MERGES[spec.kind] ?? ((_, first, second) => filledIn(first, second)))(spec, own, loaded);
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

const filledIn = (own, loaded) => (isBlank(loaded) ? (own ?? null) : loaded);

function mergedRow(own, loaded) {
  if (hasCases(own) || hasCases(loaded)) return filledIn(own, loaded);
  return Array.isArray(loaded) ? mergedLists(own, loaded, filledIn) : mergedObjects(own, loaded, filledIn);
}

const mergedIteration = (own, loaded) =>
  mergedObjects(own, loaded, (first, second) => mergedObjects(first, second, mergedRow));

function mergedObjects(own, loaded, mergePart) {
  if (!isObject(own) || !isObject(loaded)) return filledIn(own, loaded);
  const [ours, theirs] = [mapOf(own), mapOf(loaded)];
  const labels = new Set([...ours.keys(), ...theirs.keys()]);
  return objectOf([...labels].map((label) => [label, mergePart(ours.get(label) ?? null, theirs.get(label) ?? null)]));
}

function mergedLists(own, loaded, mergePart) {
  if (!Array.isArray(own) || !Array.isArray(loaded)) return filledIn(own, loaded);
  const length = Math.max(own.length, loaded.length);
  return Array.from({ length }, (_, at) => mergePart(own[at] ?? null, loaded[at] ?? null));
}

// Each name once, those of the sheet first.
function mergedNames(own, loaded) {
  const found = new Map();
  for (const name of [...own, ...loaded].map((each) => String(each ?? "").trim())) {
    if (name && !found.has(name.toLowerCase())) found.set(name.toLowerCase(), name);
  }
  return [...found.values()];
}

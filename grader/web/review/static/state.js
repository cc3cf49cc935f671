// What the page shows, and the requests that change it. Actions run in turn, so that fast keys lose nothing.

import { same } from "../../static/dom.js";
import { ask } from "../../static/requests.js";

export const WHOLE = ["", ""];
const LONG_PATIENCE = 600_000; // milliseconds; some changes have the whole class graded anew

export const state = {
  overview: null, // questions, students and warnings
  progress: null,
  pile: null, // {ids}, {ids, wrong} or {student, name}
  groups: [],
  group: null,
  member: null, // whose answer is shown
  chosen: null, // the ids of those who get the next mark, where a group is split
  card: null,
  message: null,
  onChange: () => {},
};

const post = (path, body) => ask(path, {}, { method: "POST", body: JSON.stringify(body) }, LONG_PATIENCE);
const idsAsQuery = ([problem, question]) => ({ problem, question });
const holds = (group, id) => group.members.some((member) => member.id === id);

let queue = Promise.resolve();
let queued = 0;

// Once an action has failed, the keys that were typed ahead are dropped: they were meant for what would have come.
export function act(action) {
  const epoch = act.failures ?? 0;
  document.body.setAttribute("aria-busy", ++queued > 0);
  queue = queue.then(async () => {
    try {
      if (epoch === (act.failures ?? 0)) {
        state.message = null;
        await action();
      }
    } catch (error) {
      act.failures = epoch + 1;
      await refresh().catch(() => {});
      state.message = { kind: "wrong", text: `Not done. ${error.message}` };
    }
    state.onChange();
    document.body.setAttribute("aria-busy", --queued > 0);
  });
}

export async function refresh() {
  state.overview = state.progress = await post("overview");
  if (state.pile) await openPile(state.pile, state.member?.id, state.group?.ids);
  else await openNextWaiting();
}

export async function openPile(pile, memberId, ids) {
  const query = pile.student ? { student: pile.student } : idsAsQuery(pile.ids);
  state.groups = await ask("groups", pile.wrong ? { ...query, wrong: "" } : query);
  state.pile = pile;
  const isAsked = (group) => (pile.student ? same(group.ids, ids) : holds(group, memberId));
  const found = state.groups.find(isAsked) ?? state.groups.find((group) => group.isWaiting) ?? state.groups[0];
  await openGroup(found, memberId);
}

export async function openGroup(group, memberId) {
  const member = group?.members.find((each) => each.id === memberId) ?? group?.members[0];
  const card = group && (await ask("card", { submission: member.id, ...idsAsQuery(group.ids) }));
  Object.assign(state, { chosen: group === state.group ? state.chosen : null, group, member, card });
}

export async function step(by) {
  const next = state.groups[state.groups.indexOf(state.group) + by];
  if (next) await openGroup(next);
}

export async function openNextWaiting() {
  const at = state.groups.indexOf(state.group);
  const next = [...state.groups.slice(at + 1), ...state.groups.slice(0, at)].find((group) => group.isWaiting);
  if (next) return openGroup(next);
  const all = [...state.overview.questions.map((question) => question.ids), WHOLE];
  const from = all.findIndex((ids) => same(ids, state.pile?.ids) && !state.pile.wrong) + 1;
  const inTurn = [...all.keys()].map((place) => (place + from) % all.length);
  const place = inTurn.find((each) => state.progress.waiting[each]);
  if (place !== undefined) return openPile({ ids: all[place] });
  state.message = { kind: "correct", text: "Nothing awaits a person. You can write the gradebook and feedback." };
}

// Cells that are not given stay as they are.
export async function save(cells) {
  const { group, chosen } = state;
  const submissions = group.members.map((member) => member.id).filter((id) => !chosen || chosen.has(id));
  if (!submissions.length) throw new Error("Tick at least one student.");
  const typed = { score: group.score, comment: group.comment, credit_to: group.creditTo ?? "", ...cells };
  await saveRows({ submissions, ids: group.ids, ...typed });
  await openPile(state.pile, submissions.includes(state.member.id) ? state.member.id : submissions[0], group.ids);
}

export async function setItemPoints(number, points) {
  await saveRows({ submissions: [`rubric item ${number}`], ids: state.group.ids, score: points });
  await openPile(state.pile, state.member.id, state.group.ids);
}

async function saveRows(change) {
  const { generation } = state.progress;
  state.progress = await post("save", { generation, ...change });
  if (state.progress.generation !== generation) state.overview = state.progress = await post("overview");
}

export async function undo() {
  const { submission, ids } = await post("undo");
  state.overview = state.progress = await post("overview");
  if (!state.pile?.student) {
    for (const pile of [{ ids }, { ids, wrong: true }]) {
      await openPile(pile, submission);
      if (!state.overview.students.some(({ id }) => id === submission) || state.member?.id === submission) return;
    }
  }
  await openPile({ student: /^rubric item/.test(submission) ? state.pile.student : submission }, null, ids);
}

export async function writeOutputs() {
  const { text, steps } = await post("write");
  await refresh();
  state.message = { kind: "correct", text: [text, ...steps.map((each, at) => `${at + 1}. ${each}`)].join("\n") };
}

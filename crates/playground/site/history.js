// The current state, and the ways back to earlier ones: Undo, the browser's Back, and a reload.
//
// There is one list of changes. The browser's entry for the page holds it, with the current state.
// Opening boards starts a new entry, and going to an entry is one more change in the list.

/** @import { State } from "./state.js" */
import { boardOf, isSame } from "./state.js";
import { asLink } from "./wasm/firenet.js";

/** Raise it when `Entry` or `State` changes, and then convert the older entries in `stored`. */
const VERSION = 1;
/** An entry is written at each change, and Firefox limits it to 16 MiB. So it holds only the latest
 * changes, and of the long inputs only the current one. */
const MOST_STORED_CHANGES = 200;
const LONG_INPUT = 20_000;
const RETRY_MS = 1000;

/** @typedef {{ before: State, after: State }} Change */
/** @typedef {{ version: number, state: State, done: Change[], undone: Change[] }} Entry */

/** @type {Change[]} */
let done = [];
/** @type {Change[]} */
let undone = [];
/** @type {State} */
export let current;
let needsNewEntry = false;
let retry = 0;

export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;

/** What the browser's entry holds. That of a link holds nothing. @returns {Entry | undefined} */
export function stored() {
  return history.state?.version === VERSION ? history.state : undefined;
}

/** Starts on a state, and leaves the address as it is. @param {State} state */
export function begin(state) {
  current = state;
  done = stored()?.done ?? [];
  undone = stored()?.undone ?? [];
}

/** A change that the browser's Back reverses too. @param {State} state */
export function open(state) {
  if (isSame(current, state)) return;
  needsNewEntry = true;
  change(state);
}

/** Makes a change that Undo reverses. Changes that follow from the same `before` count as one.
 * @param {State} after */
export function change(after, before = current) {
  if (done.at(-1)?.before === before) done.pop();
  if (!isSame(before, after)) {
    done.push({ before, after });
    undone.length = 0;
  }
  look(after);
}

/** Goes to a state that shows the same work in another way. Undo and Redo stay as they are.
 * @param {State} state */
export function look(state) {
  current = state;
  store();
}

export function undo() {
  const last = done.pop();
  if (!last) return;
  undone.push(last);
  returnTo(last.before);
}

export function redo() {
  const next = undone.pop();
  if (!next) return;
  done.push(next);
  returnTo(next.after);
}

/** The mode stays, so that a click means what it did. But Watch would hide the user's blockhouses.
 * @param {State} state */
function returnTo(state) {
  look(current.mode === "watch" ? state : { ...state, mode: current.mode });
}

const address = () => `#${asLink(boardOf(current))}`;

function store() {
  clearTimeout(retry);
  /** @type {Entry} */
  const entry = {
    version: VERSION,
    state: current,
    done: storable(done),
    undone: storable(undone),
  };
  const earlier = history.state;
  // Browsers refuse many calls in a few seconds, as a held key makes. Chromium does so in silence.
  try {
    if (needsNewEntry) history.pushState(entry, "", address());
    else history.replaceState(entry, "", address());
  } catch {}
  const wasRefused = history.state === earlier;
  if (wasRefused) retry = setTimeout(store, RETRY_MS);
  else needsNewEntry = false;
}

/** @param {Change[]} changes */
function storable(changes) {
  const fits = (/** @type {State} */ { input }) =>
    input === current.input || input.text.length < LONG_INPUT;
  const latest = changes.slice(-MOST_STORED_CHANGES);
  return latest.filter(({ before, after }) => fits(before) && fits(after));
}

// Firefox empties the entry, with no event, when the user enters the address that is there already.
addEventListener("beforeunload", () => {
  if (!stored() && location.hash === address()) store();
});

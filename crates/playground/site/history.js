// The current state, and the ways back to earlier ones: Undo, the browser's Back, and a reload.
//
// The browser's entry for the page always holds the current state, and each opened input gets an
// entry of its own. Going back to an entry is a change like any other, so Undo reverses it.

/** @import { Input, State } from "./state.js" */
import { boardOf, isSame } from "./state.js";
import { asLink } from "./wasm/firenet.js";

/** Raise it when `State` changes, and then convert the older states in `stored`. */
const VERSION = 1;
const RETRY_MS = 1000;

/** @typedef {{ before: State, after: State }} Change */
/** @type {Change[]} */
const done = [];
/** @type {Change[]} */
const undone = [];
/** @type {State} */
export let current;
/** The input of the browser's entry. @type {Input} */
let entryInput;
let retry = 0;

export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;

/** The state that the browser's entry holds. A link has none. @returns {State | undefined} */
export function stored() {
  return history.state?.version === VERSION ? history.state.state : undefined;
}

/** Starts on a state, and leaves the address as it is. @param {State} state */
export function begin(state) {
  current = state;
  entryInput = state.input;
}

/** The browser has gone to another entry, which is to hold this state. @param {State} state */
export function arrive(state) {
  entryInput = state.input;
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

function store() {
  clearTimeout(retry);
  const entry = { version: VERSION, state: current };
  const address = `#${asLink(boardOf(current))}`;
  const earlier = history.state;
  try {
    if (current.input === entryInput) history.replaceState(entry, "", address);
    else history.pushState(entry, "", address);
  } catch {
    // Browsers refuse many calls in a few seconds, as a held key makes. Only some of them throw.
  }
  if (history.state === earlier) retry = setTimeout(store, RETRY_MS);
  else entryInput = current.input;
}

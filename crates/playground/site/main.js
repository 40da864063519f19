// What each control does to the state. Every rule of the problem is in Rust.

/** @import { State } from "./state.js" */
/** @import { At } from "./wasm/firenet.js" */
import { chosen, element, messageOf, on, setIdle } from "./dom.js";
import * as past from "./history.js";
import { current } from "./history.js";
import { listenToBoard } from "./pointing.js";
import * as state from "./state.js";
import { complain, describe, render } from "./view.js";
import * as firenet from "./wasm/firenet.js";
import { slider } from "./watch.js";

const SAMPLE = { text: firenet.sample(), format: "firenet" };

const rowsInput = element("rows", HTMLInputElement);
const colsInput = element("cols", HTMLInputElement);
const shapes = element("shape", HTMLSelectElement);
const pasted = element("pasted", HTMLTextAreaElement);
const pasteFormat = element("paste-format", HTMLSelectElement);

/** The state before the size that is being typed. @type {State | undefined} */
let beforeTyping;

// Showing the current state

function show() {
  const { rows, cols } = state.sheetOf(current);
  rowsInput.valueAsNumber = rows;
  colsInput.valueAsNumber = cols;
  beforeTyping = undefined;
  showAllButSize();
}

function showAllButSize() {
  setIdle("undo", !past.canUndo());
  setIdle("redo", !past.canRedo());
  render(current);
}

/** @param {State} after */
function change(after) {
  past.change(after);
  show();
}

/** @param {State} shown */
function look(shown) {
  past.look(shown);
  show();
}

// Going back

function undo() {
  past.undo();
  show();
}

function redo() {
  past.redo();
  show();
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  // The box for pasting has an Undo of its own.
  if (event.target === pasted || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  // A keyboard of another alphabet goes by the key's place.
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const key = letter.toLowerCase();
  if (key === "z" && !event.shiftKey) undo();
  else if (key === "z" || (key === "y" && event.ctrlKey)) redo();
  else return;
  event.preventDefault();
}

/** A bad link changes nothing, and so stays in the address. @param {(state: State) => void} go */
function followAddress(go) {
  try {
    go(past.stored()?.state ?? linkedState());
    show();
  } catch (error) {
    show();
    complain(`The link holds no board that can be shown: ${messageOf(error)}.`);
  }
}

function linkedState() {
  if (!location.hash) return state.opened(SAMPLE, current.mode);
  const board = firenet.fromLink(location.hash.slice(1));
  // Entering the address that is there already must not clear the blockhouses.
  if (board === state.boardOf(current)) return current;
  return state.opened({ text: board, format: "grid" }, current.mode);
}

// Choosing a board

/** @param {string} text @param {string} format */
function open(text, format) {
  past.open(state.opened({ text, format }, current.mode));
  show();
}

function readPasted() {
  const output = element("paste-report", HTMLElement);
  try {
    const { format, report } = firenet.paste(pasted.value, pasteFormat.value);
    open(pasted.value, format);
    output.classList.remove("error");
    output.textContent = report;
  } catch (error) {
    output.classList.add("error");
    output.textContent = messageOf(error);
  }
}

function generate() {
  if (refusesSize()) return;
  const { rows, cols } = state.sheetOf(current);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  open(firenet.generate(shapes.value, rows, cols, seed), "grid");
}

/** The board follows each key, so that it does not change later, in the middle of a click. */
function resize() {
  beforeTyping ??= current;
  const isValid = rowsInput.validity.valid && colsInput.validity.valid;
  const rows = rowsInput.valueAsNumber;
  const cols = colsInput.valueAsNumber;
  past.change(isValid ? state.resized(beforeTyping, rows, cols) : beforeTyping, beforeTyping);
  showAllButSize();
  refusesSize();
}

/** If a size is not valid, it says so. */
function refusesSize() {
  const refused = [rowsInput, colsInput].find((input) => !input.validity.valid);
  if (refused) complain(`${refused.name} must be a whole number from 1 to ${refused.max}.`);
  return refused !== undefined;
}

// Acting on cells

/** @param {At[]} stroke */
const withStroke = (stroke) => state.painted(current, stroke, chosen("tool") ?? "X");

/** @param {At[]} stroke */
function previewStroke(stroke) {
  if (current.mode === "draw") render(stroke.length > 0 ? withStroke(stroke) : current);
}

/** @param {At[]} stroke */
function finishStroke(stroke) {
  if (current.mode === "draw") change(withStroke(stroke));
}

/** @param {At} at */
function toggleBlockhouse(at) {
  if (current.mode === "play") change(state.toggled(current, at));
}

/** @param {number} step The slider keeps it within the steps that there are. */
function goToStep(step) {
  slider.valueAsNumber = step;
  show();
}

shapes.append(...firenet.shapeNames().map((name) => new Option(name)));
pasteFormat.append(...firenet.formatNames().map((name) => new Option(name)));
listenToBoard({
  cells: () => state.cellsOf(current),
  preview: previewStroke,
  finish: finishStroke,
  click: toggleBlockhouse,
  visit: describe,
});
addEventListener("popstate", () => followAddress(past.change));
addEventListener("keydown", undoByKey);
on("undo", "click", undo);
on("redo", "click", redo);
on("modes", "change", () => look({ ...current, mode: chosen("mode") ?? "draw" }));
on("previous-board", "click", () => look({ ...current, index: current.index - 1 }));
on("next-board", "click", () => look({ ...current, index: current.index + 1 }));
on("size", "input", resize);
on("size", "change", () => {
  beforeTyping = undefined;
});
on("generate", "click", generate);
on("sample", "click", () => open(SAMPLE.text, SAMPLE.format));
on("read", "click", readPasted);
on("hint", "click", () => {
  look(state.edited(current, { hinted: state.sheetOf(current).blockhouses }));
});
on("make-moves", "click", () => change(state.moved(current, state.played(current).moves)));
on("clear", "click", () => change(state.edited(current, { blockhouses: [], hinted: undefined })));
on("engines", "change", () => goToStep(0));
on("step", "input", show);
on("back", "click", () => goToStep(slider.valueAsNumber - 1));
on("forward", "click", () => goToStep(slider.valueAsNumber + 1));
past.begin(state.opened(SAMPLE, "draw"));
followAddress(past.begin);

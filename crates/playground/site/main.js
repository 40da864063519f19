// The page's state, and what each control does to it. Every rule of the problem is in Rust.

/** @import { At, Page, Scene } from "./wasm/firenet.js" */
import { drawBoard, drawScene } from "./board.js";
import { count } from "./count.js";
import { chosen, element, messageOf, on, setIdle, setText } from "./dom.js";
import { drawGraph } from "./graph.js";
import { listenToBoard } from "./pointing.js";
import { linkedBoard, share } from "./share.js";
import load, * as firenet from "./wasm/firenet.js";

const rowsInput = element("rows", HTMLInputElement);
const colsInput = element("cols", HTMLInputElement);
const slider = element("step", HTMLInputElement);
const shapes = element("shape", HTMLSelectElement);
const pasteFormat = element("paste-format", HTMLSelectElement);

/** @type {string[][]} */
let cells = [];
/** The user's own blockhouses. @type {At[]} */
let blockhouses = [];
let wantsHint = false;
/** The boards that were pasted. @type {Page[]} */
let pages = [];
let pageIndex = 0;
/** What the drag that is under way puts in each cell. */
let brush = "X";
/** @type {Scene | undefined} */
let scene;

const boardText = () => cells.map((line) => line.join("")).join("\n");

// Showing the state

function render() {
  const mode = chosen("mode");
  document.body.dataset.mode = mode ?? "";
  for (const id of ["draw", "play", "watch"]) element(id, HTMLElement).hidden = id !== mode;
  scene = undefined;
  if (mode === "play") scene = playScene();
  if (mode === "watch") scene = watchScene();
  setText("says", scene?.says ?? "");
  drawScene(scene);
  drawGraph(scene);
}

function playScene() {
  const played = firenet.play(boardText(), blockhouses, wantsHint);
  blockhouses = played.blockhouses;
  setText("hint", played.moves.length > 0 ? "Make these moves" : "Hint");
  setIdle("hint", played.clashes.length > 0);
  return played;
}

function watchScene() {
  const engine = chosen("engine") === "matching" ? firenet.matching : firenet.backtracking;
  const step = slider.valueAsNumber;
  const frame = engine(boardText(), step);
  slider.max = String(frame.steps - 1);
  setText("progress", `${step + 1} of ${frame.steps}`);
  setIdle("back", step === 0);
  setIdle("forward", step === frame.steps - 1);
  return frame.scene;
}

function boardEdited() {
  setText("page", `${pages[pageIndex].title}, edited`);
  boardChanged();
}

function boardChanged() {
  const board = boardText();
  rowsInput.valueAsNumber = cells.length;
  colsInput.valueAsNumber = cells[0].length;
  slider.valueAsNumber = 0;
  wantsHint = false;
  setText("link-error", "");
  setText("answer", String(firenet.answer(board)));
  count(board);
  share(board);
  drawBoard(cells);
  render();
}

// Choosing a board

/** @param {Page[]} boards */
function openPage(boards, index = 0) {
  if (!boards[index]) return;
  if (boards !== pages) setText("paste-report", "");
  pages = boards;
  pageIndex = index;
  element("pager", HTMLElement).hidden = pages[index].title === "";
  setText("page", pages[index].title);
  setIdle("previous-board", index === 0);
  setIdle("next-board", index === pages.length - 1);
  cells = pages[index].board
    .trim()
    .split(/\n+/)
    .map((line) => [...line]);
  blockhouses = [];
  boardChanged();
}

/** @param {string} board */
const openBoard = (board) => openPage([{ title: "", board }]);
const openSample = () => openPage(firenet.paste(firenet.sample(), "firenet").boards);

function openLink() {
  if (!location.hash) return openSample();
  const board = linkedBoard();
  try {
    firenet.answer(board);
  } catch (error) {
    if (cells.length === 0) openSample();
    return setText("link-error", `The link holds no board that can be shown: ${messageOf(error)}.`);
  }
  openBoard(board);
}

function readPasted() {
  const text = element("pasted", HTMLTextAreaElement).value;
  const output = element("paste-report", HTMLElement);
  try {
    const { boards, report } = firenet.paste(text, pasteFormat.value);
    openPage(boards);
    output.className = "";
    output.textContent = report;
  } catch (error) {
    output.className = "error";
    output.textContent = messageOf(error);
    output.scrollIntoView({ block: "nearest" });
  }
}

function generate() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  openBoard(firenet.generate(shapes.value, cells.length, cells[0].length, seed));
}

function resize() {
  if (!rowsInput.reportValidity() || !colsInput.reportValidity()) return;
  cells = Array.from({ length: rowsInput.valueAsNumber }, (_, row) =>
    Array.from({ length: colsInput.valueAsNumber }, (_, col) => cells[row]?.[col] ?? "."),
  );
  boardEdited();
}

// Acting on cells

/** @param {At[]} path */
function paint(path) {
  if (chosen("mode") !== "draw") return;
  for (const { row, col } of path) cells[row][col] = brush;
  boardEdited();
}

/** @param {At} at */
function beginToPaint(at) {
  const tool = chosen("tool") ?? "X";
  brush = cells[at.row][at.col] === tool ? "." : tool;
  paint([at]);
}

/** @param {At} at */
const isAt = (at) => (/** @type {At} */ other) => other.row === at.row && other.col === at.col;

/** @param {At[]} changed The cells that gain a blockhouse, or lose the one that they have. */
function toggleBlockhouses(changed) {
  if (chosen("mode") !== "play") return;
  for (const at of changed) {
    const index = blockhouses.findIndex(isAt(at));
    if (index < 0) blockhouses.push(at);
    else blockhouses.splice(index, 1);
  }
  wantsHint = false;
  render();
}

function hintOrMove() {
  const moves = scene?.moves ?? [];
  if (moves.length > 0) {
    toggleBlockhouses(moves.flatMap(({ from, to }) => (from ? [from, to] : [to])));
    return;
  }
  wantsHint = !wantsHint;
  render();
}

/** @param {At} at */
function describe(at) {
  const ground = { X: "wall", "*": "pit" }[cells[at.row][at.col]] ?? "open";
  const content = scene?.blockhouses.some(isAt(at)) ? "blockhouse" : ground;
  setText("cell", `Row ${at.row + 1}, column ${at.col + 1}: ${content}`);
}

/** @param {number} step The slider keeps it within the steps that there are. */
function goToStep(step) {
  slider.valueAsNumber = step;
  render();
}

await load();
shapes.append(...firenet.shapeNames().map((name) => new Option(name)));
pasteFormat.append(...firenet.formatNames().map((name) => new Option(name)));
listenToBoard({
  cells: () => cells,
  press: beginToPaint,
  drag: paint,
  click: (at) => toggleBlockhouses([at]),
  visit: describe,
});
addEventListener("hashchange", openLink);
on("modes", "change", render);
on("previous-board", "click", () => openPage(pages, pageIndex - 1));
on("next-board", "click", () => openPage(pages, pageIndex + 1));
on("rows", "change", resize);
on("cols", "change", resize);
on("generate", "click", generate);
on("sample", "click", openSample);
on("read", "click", readPasted);
on("hint", "click", hintOrMove);
on("clear", "click", () => toggleBlockhouses([...blockhouses]));
on("engines", "change", () => goToStep(0));
on("step", "input", render);
on("back", "click", () => goToStep(slider.valueAsNumber - 1));
on("forward", "click", () => goToStep(slider.valueAsNumber + 1));
openLink();

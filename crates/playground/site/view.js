// Showing a state.

/** @import { State } from "./state.js" */
/** @import { At, Scene, Task } from "./wasm/firenet.js" */
import { drawBoard, drawScene } from "./board.js";
import { count } from "./count.js";
import { choose, element, setIdle, setText } from "./dom.js";
import { share } from "./share.js";
import { boardOf, cellsOf, isAt, pagesOf, played } from "./state.js";
import { answer } from "./wasm/firenet.js";
import { hideGraph, watchBoard, watchScene } from "./watch.js";

const HOW_TO_DRAW =
  "Click or drag on the board to draw, and again to rub out. The arrow keys and Space work too.";

let shownBoard = "";
/** @type {Partial<Scene>} */
let shownScene = {};

/** @param {State} state */
export function render(state) {
  document.body.dataset.mode = state.mode;
  choose("mode", state.mode);
  for (const id of ["draw", "play", "watch"]) element(id, HTMLElement).hidden = id !== state.mode;
  if (boardOf(state) !== shownBoard) showBoard(state);
  showPager(state);
  shownScene = sceneOf(state);
  drawScene(shownScene);
  say(shownScene.says ?? "", shownScene.checklist);
}

/** Says what was refused, until the next state is shown. @param {string} text */
export function complain(text) {
  say(text);
  element("message", HTMLElement).classList.add("error");
}

/** Tells a screen reader of a cell. @param {At} at */
export function describe(at) {
  const ground = { X: "wall", "*": "pit" }[shownBoard.split("\n")[at.row][at.col]] ?? "open";
  const content = shownScene.blockhouses?.some(isAt(at)) ? "blockhouse" : ground;
  setText("cell", `Row ${at.row + 1}, column ${at.col + 1}: ${content}`);
}

/** @param {State} state */
function showBoard(state) {
  shownBoard = boardOf(state);
  setText("answer", String(answer(shownBoard)));
  count(shownBoard);
  share(shownBoard);
  watchBoard(shownBoard);
  drawBoard(cellsOf(state));
}

/** @param {State} state */
function showPager(state) {
  const pages = pagesOf(state);
  const { title, board } = pages[state.index];
  setText("page", board.trim() === shownBoard ? title : `${title}, edited`);
  setIdle("previous-board", state.index === 0);
  setIdle("next-board", state.index === pages.length - 1);
}

/** @param {State} state @returns {Partial<Scene>} */
function sceneOf(state) {
  if (state.mode === "watch") return watchScene();
  hideGraph();
  const scene = played(state);
  if (state.mode === "draw") return { blockhouses: scene.blockhouses, says: HOW_TO_DRAW };
  // Another hint might reverse the moves that were made for this one.
  setIdle("hint", scene.clashes.length > 0 || scene.moves.length > 0);
  setIdle("make-moves", scene.moves.length === 0);
  setIdle("clear", scene.blockhouses.length === 0);
  return scene;
}

/** @param {string} text @param {Task[]} checklist */
function say(text, checklist = []) {
  element("message", HTMLElement).classList.remove("error");
  setText("says", text);
  const list = element("checklist", HTMLOListElement);
  const items = checklist.map(listItem);
  list.replaceChildren(...items);
  // A long list scrolls under the sentence, as far as the next move.
  const next = items.find((item) => item.className !== "done");
  if (next) list.scrollTop = next.offsetTop;
}

/** @param {Task} task */
function listItem({ says, isDone }) {
  const item = document.createElement("li");
  item.textContent = isDone ? `✓ ${says}` : says;
  item.className = isDone ? "done" : "";
  return item;
}

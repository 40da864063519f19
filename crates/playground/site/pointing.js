// Choosing cells with a mouse, a finger or the keyboard.

/** @import { At } from "./wasm/firenet.js" */
import { CELL, square } from "./board.js";
import { element, setPath } from "./dom.js";

/** @type {Record<string, At | undefined>} */
const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/**
 * @param {object} page
 * @param {() => string[]} page.cells
 * @param {(stroke: At[]) => void} page.preview The stroke so far. It is empty if it was called off.
 * @param {(stroke: At[]) => void} page.finish The button or the finger was lifted.
 * @param {(at: At) => void} page.click It was lifted where it came down, and did not scroll.
 * @param {(at: At) => void} page.visit The keyboard is on a cell.
 */
export function listenToBoard({ cells, preview, finish, click, visit }) {
  const surface = element("surface", HTMLElement);
  const isOnBoard = (/** @type {At} */ at) => cells()[at.row]?.[at.col] !== undefined;
  let cursor = { row: 0, col: 0 };
  /** The cells that the pointer has crossed since it came down. @type {At[]} */
  let stroke = [];
  let wasDrag = false;

  function callOff() {
    if (stroke.length === 0) return;
    stroke = [];
    preview(stroke);
  }
  // A second finger, wherever it comes down, makes a pinch of what began as a stroke.
  addEventListener("pointerdown", callOff, { capture: true });
  surface.addEventListener("pointercancel", callOff);
  surface.addEventListener("pointerdown", (event) => {
    const at = cellUnder(event);
    if (event.button !== 0 || !event.isPrimary || !isOnBoard(at)) return;
    surface.setPointerCapture(event.pointerId);
    cursor = at;
    stroke = [at];
    preview(stroke);
  });
  surface.addEventListener("pointermove", (event) => {
    if (stroke.length === 0) return;
    const at = cellUnder(event);
    const path = cellsAfter(cursor, at).filter(isOnBoard);
    cursor = at;
    stroke.push(...path);
    if (path.length > 0) preview(stroke);
  });
  surface.addEventListener("pointerup", () => {
    if (stroke.length > 0) finish(stroke);
    wasDrag = stroke.length > 1;
    stroke = [];
  });
  surface.addEventListener("click", (event) => {
    const at = cellUnder(event);
    if (isOnBoard(at) && !wasDrag) click(at);
  });

  function showCursor() {
    if (!isOnBoard(cursor)) cursor = { row: 0, col: 0 };
    setPath("cursor", [square(cursor)]);
    visit(cursor);
  }
  surface.addEventListener("focus", showCursor);
  surface.addEventListener("keydown", (event) => {
    // These are the browser's, as Alt+Left is.
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    showCursor();
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next = { row: cursor.row + arrow.row, col: cursor.col + arrow.col };
      if (isOnBoard(next)) cursor = next;
    } else if (event.key === " " || event.key === "Enter") {
      finish([cursor]);
      click(cursor);
    } else {
      return;
    }
    event.preventDefault();
    showCursor();
  });
}

/** @param {MouseEvent} event @returns {At} */
function cellUnder({ clientX, clientY }) {
  const toBoard = element("board", SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return { row: Math.floor(y / CELL), col: Math.floor(x / CELL) };
}

/** The cells on the way to `to`, since a quick drag skips some. @param {At} from @param {At} to */
function cellsAfter(from, to) {
  const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  return Array.from({ length }, (_, index) => ({
    row: Math.round(from.row + ((to.row - from.row) * (index + 1)) / length),
    col: Math.round(from.col + ((to.col - from.col) * (index + 1)) / length),
  }));
}

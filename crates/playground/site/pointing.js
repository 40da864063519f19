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
 * @param {() => string[][]} page.cells
 * @param {(at: At) => void} page.press A button or a finger has come down on a cell.
 * @param {(path: At[]) => void} page.drag It has moved over these cells.
 * @param {(at: At) => void} page.click It was lifted, and did not scroll the page.
 * @param {(at: At) => void} page.visit The keyboard is on a cell.
 */
export function listenToBoard({ cells, press, drag, click, visit }) {
  const surface = element("surface", HTMLElement);
  const isOnBoard = (/** @type {At} */ at) => cells()[at.row]?.[at.col] !== undefined;
  let cursor = { row: 0, col: 0 };
  let isDragging = false;

  surface.addEventListener("pointerdown", (event) => {
    // A size that is being typed takes effect first.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const at = cellUnder(event);
    if (event.button !== 0 || !event.isPrimary || !isOnBoard(at)) return;
    surface.setPointerCapture(event.pointerId);
    isDragging = true;
    cursor = at;
    press(at);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!isDragging || !event.isPrimary) return;
    const at = cellUnder(event);
    const path = cellsAfter(cursor, at).filter(isOnBoard);
    cursor = at;
    if (path.length > 0) drag(path);
  });
  surface.addEventListener("lostpointercapture", () => {
    isDragging = false;
  });
  surface.addEventListener("click", (event) => {
    const at = cellUnder(event);
    if (isOnBoard(at)) click(at);
  });

  function showCursor() {
    if (!isOnBoard(cursor)) cursor = { row: 0, col: 0 };
    setPath("cursor", [square(cursor)]);
    visit(cursor);
  }
  surface.addEventListener("focus", showCursor);
  surface.addEventListener("keydown", (event) => {
    showCursor();
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next = { row: cursor.row + arrow.row, col: cursor.col + arrow.col };
      if (isOnBoard(next)) cursor = next;
    } else if (event.key === " " || event.key === "Enter") {
      press(cursor);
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

// What the user has made. A state is never altered: each change gives a new one.

/** @import { At, Move, Page } from "./wasm/firenet.js" */
import { paste, play } from "./wasm/firenet.js";

/**
 * @typedef {object} State
 * @property {Input} input The boards as they were opened.
 * @property {number} index Which of them is shown.
 * @property {Record<number, Sheet>} sheets Those that were touched, by their index.
 * @property {string} mode
 */

/** Pasted boards are kept as their text, which is far smaller than the list of them.
 * @typedef {{ text: string, format: string }} Input */

/**
 * A board as the user left it. Cells beyond a smaller size are kept, and so is a blockhouse
 * under a wall or a pit. They show again when they are uncovered.
 * @typedef {object} Sheet
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} cells A string for each row. It may go beyond `rows` and `cols`.
 * @property {At[]} blockhouses
 * @property {At[]} [hinted] The blockhouses as they stood when a hint was asked for.
 */

/** @type {{ input: Input, pages: Page[] } | undefined} */
let lastRead;

/** @param {Input} input @param {string} mode @returns {State} */
export function opened(input, mode) {
  return { input, index: 0, sheets: {}, mode };
}

/** @param {State} state */
export function pagesOf({ input }) {
  if (lastRead?.input !== input) {
    lastRead = { input, pages: paste(input.text, input.format).boards };
  }
  return lastRead.pages;
}

/** @param {State} state @returns {Sheet} */
export function sheetOf(state) {
  const cells = pagesOf(state)[state.index].board.trim().split("\n");
  const untouched = { rows: cells.length, cols: cells[0].length, cells, blockhouses: [] };
  return state.sheets[state.index] ?? untouched;
}

/** The cells that are shown, a string for each row. @param {State} state */
export function cellsOf(state) {
  const { rows, cols, cells } = sheetOf(state);
  return cells.slice(0, rows).map((line) => line.slice(0, cols));
}

/** @param {State} state */
export function boardOf(state) {
  return cellsOf(state).join("\n");
}

/** The scene of the user's own blockhouses. @param {State} state */
export function played(state) {
  const { blockhouses, hinted } = sheetOf(state);
  return play(boardOf(state), blockhouses, hinted);
}

/** Whether they hold the same work, whatever their modes. @param {State} a @param {State} b */
export function isSame(a, b) {
  const isSameInput = a.input.text === b.input.text && a.input.format === b.input.format;
  const isSameSheets = JSON.stringify(a.sheets) === JSON.stringify(b.sheets);
  return isSameInput && isSameSheets && a.index === b.index;
}

/** @param {At} at */
export function isAt(at) {
  return (/** @type {At} */ other) => other.row === at.row && other.col === at.col;
}

/** @param {State} state @param {Partial<Sheet>} changes @returns {State} */
export function edited(state, changes) {
  const sheet = sheetOf(state);
  const changed = { ...sheet, ...changes };
  if (JSON.stringify(changed) === JSON.stringify(sheet)) return state;
  return { ...state, sheets: { ...state.sheets, [state.index]: changed } };
}

/** @param {State} state @param {number} rows @param {number} cols */
export function resized(state, rows, cols) {
  const cells = [...sheetOf(state).cells];
  while (cells.length < rows) cells.push("");
  const padded = cells.map((line) => line.padEnd(cols, "."));
  return edited(state, { rows, cols, cells: padded, hinted: undefined });
}

/** A stroke that begins on what the tool draws rubs out.
 * @param {State} state @param {At[]} stroke @param {string} tool */
export function painted(state, stroke, tool) {
  const grid = sheetOf(state).cells.map((line) => [...line]);
  const brush = grid[stroke[0].row]?.[stroke[0].col] === tool ? "." : tool;
  for (const { row, col } of stroke) {
    // Undo may have brought a smaller board in the middle of the stroke.
    if (grid[row]?.[col]) grid[row][col] = brush;
  }
  const cells = grid.map((line) => line.join(""));
  return edited(state, { cells, hinted: undefined });
}

/** Places a blockhouse on an open cell, or removes it. @param {State} state @param {At} at */
export function toggled(state, at) {
  const { cells, blockhouses } = sheetOf(state);
  if (cells[at.row][at.col] !== ".") return state;
  const others = without(blockhouses, at);
  const wasThere = others.length < blockhouses.length;
  return edited(state, { blockhouses: wasThere ? others : [...others, at] });
}

/** A move may be half made already. @param {State} state @param {Move[]} moves */
export function moved(state, moves) {
  let { blockhouses } = sheetOf(state);
  for (const { from, to } of moves) {
    if (from) blockhouses = without(blockhouses, from);
    blockhouses = [...without(blockhouses, to), to];
  }
  return edited(state, { blockhouses });
}

/** @param {At[]} cells @param {At} at */
function without(cells, at) {
  return cells.filter((other) => !isAt(at)(other));
}

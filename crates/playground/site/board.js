// Drawing a board and a scene on it.

/** @import { At, Move, Scene, Span, Vertex } from "./wasm/firenet.js" */
import { element, setPath, shape } from "./dom.js";

/** The side of a cell, as in the patterns of index.html. */
export const CELL = 40;
const RADIUS = 8;

/** @param {string[]} cells A string for each row. */
export function drawBoard(cells) {
  const width = cells[0].length * CELL;
  const height = cells.length * CELL;
  element("board", SVGSVGElement).setAttribute("viewBox", `-2 -2 ${width + 4} ${height + 4}`);
  // The names grow as the cells shrink, for as long as two letters fit beside a blockhouse.
  const side = Math.max(cells.length, cells[0].length);
  const fontSize = Math.min(Math.max(9, side * 1.7), 17);
  element("labels", SVGGElement).setAttribute("font-size", String(fontSize));
  const all = cells.flatMap((line, row) => [...line].map((symbol, col) => ({ row, col, symbol })));
  setPath("ground", all.map(square));
  setPath("walls", all.filter((cell) => cell.symbol === "X").map(square));
  setPath("pits", all.filter((cell) => cell.symbol === "*").map(square));
}

/** @param {Partial<Scene>} scene */
export function drawScene(scene) {
  const { blockhouses = [], fire = [], clashes = [], outlinedRuns = [], moves = [] } = scene;
  setPath("safe-cells", scene.safeCells?.map(diamond) ?? []);
  setPath("blockhouses", blockhouses.map(circle));
  setPath(
    "fire",
    fire.map((span) => line(span, CELL / 2 - 2)),
  );
  setPath(
    "clashes",
    clashes.map((span) => line(span, 0)),
  );
  setPath(
    "crosses",
    clashes.flatMap((span) => [cross(span.first), cross(span.last)]),
  );
  element("runs", SVGGElement).replaceChildren(...outlinedRuns.map(outline));
  element("moves", SVGGElement).replaceChildren(...moves.flatMap(arrow));
}

/** @param {Vertex[]} runs */
export function drawLabels(runs) {
  element("labels", SVGGElement).replaceChildren(...runs.map(({ name, run }) => label(name, run)));
}

/** @param {At} at */
export function square({ row, col }) {
  return `M${col * CELL} ${row * CELL}h${CELL}v${CELL}h-${CELL}z`;
}

/** @param {At} at */
function centre({ row, col }) {
  return { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/** @param {At} at */
function circle(at) {
  const { x, y } = centre(at);
  const half = `a${RADIUS} ${RADIUS} 0 0 0`;
  return `M${x - RADIUS} ${y}${half} ${2 * RADIUS} 0${half} ${-2 * RADIUS} 0z`;
}

/** @param {At} at */
function diamond(at) {
  const { x, y } = centre(at);
  return `M${x} ${y - 8}l8 8l-8 8l-8 -8z`;
}

/** @param {At} at */
function cross(at) {
  const { x, y } = centre(at);
  return `M${x - 4} ${y - 4}l8 8m0 -8l-8 8`;
}

/** @param {Span} span @param {number} beyond How far it goes past the centre of each end. */
function line({ first, last, across }, beyond) {
  const start = centre(first);
  const end = centre(last);
  if (across) return `M${start.x - beyond} ${start.y}H${end.x + beyond}`;
  return `M${start.x} ${start.y - beyond}V${end.y + beyond}`;
}

/** It is narrower than its cells, so that a run of one cell still shows its direction.
 * @param {Span} span */
function outline({ first, last, across }) {
  const inset = across ? { x: 1, y: 10 } : { x: 10, y: 1 };
  return shape("rect", {
    x: first.col * CELL + inset.x,
    y: first.row * CELL + inset.y,
    width: (last.col - first.col + 1) * CELL - 2 * inset.x,
    height: (last.row - first.row + 1) * CELL - 2 * inset.y,
    rx: 6,
  });
}

/** A ring where the blockhouse goes, with an arrow to it, or with a plus if it is new.
 * @param {Move} move */
function arrow({ from, to }) {
  const ring = shape("path", { d: circle(to), "stroke-dasharray": "4 2" });
  const { x, y } = centre(to);
  if (!from) return [ring, shape("path", { d: `M${x - 4} ${y}h8m-4 -4v8` })];
  const gap = Math.sign(to.col - from.col) * (RADIUS + 3);
  const d = `M${centre(from).x + gap} ${y}H${x - gap}`;
  return [ring, shape("path", { d, "marker-end": "url(#arrowhead)" })];
}

/** A row run's name is at the lower left of its first cell, a column run's at the upper right.
 * @param {string} name @param {Span} run */
function label(name, { first, across }) {
  const x = first.col * CELL;
  const y = first.row * CELL;
  if (across) return shape("text", { x: x + 2, y: y + CELL - 2 }, name);
  return shape("text", { x: x + CELL - 2, y: y + 1, dy: "0.75em", "text-anchor": "end" }, name);
}

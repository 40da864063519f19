// Drawing the graph of runs. It always fits its frame, so that no run is out of sight.

/** @import { At, Edge, Graph, Scene, Span, Vertex } from "./wasm/firenet.js" */
import { element, setPath, shape } from "./dom.js";
import { isAt } from "./state.js";

/** As in the graph's `viewBox`. */
const HEIGHT = 300;
const LEFT = 30;
const RIGHT = 330;
/** The most room that a run gets, and the least in which its name can be read. */
const MOST_ROOM = 32;
const ROOM_FOR_NAME = 17;

/** Where a run is drawn: its middle, and the height that it may fill.
 * @typedef {{ name: string, y: number, room: number, isOutlined: boolean }} Spot */

/** @param {Graph} graph @param {Scene} scene */
export function drawGraph({ rowRuns, columnRuns, edges }, scene) {
  const left = layOut(rowRuns, scene.outlinedRuns);
  const right = layOut(columnRuns, scene.outlinedRuns);
  const line = (/** @type {Edge} */ { rowRun, columnRun }) =>
    `M${LEFT} ${left[rowRun].y}L${RIGHT} ${right[columnRun].y}`;
  const wanted = scene.moves.map((move) => move.to);
  setPath("edges", edges.map(line));
  setPath("matched", edgesAt(edges, scene.blockhouses).map(line));
  setPath("wanted", edgesAt(edges, wanted).map(line));
  const picture = element("graph", SVGSVGElement);
  const crowded = Math.max(rowRuns.length, columnRuns.length);
  picture.style.setProperty("--room", String(Math.min(MOST_ROOM, HEIGHT / crowded)));
  element("vertices", SVGGElement).replaceChildren(
    ...left.flatMap((spot) => vertex(spot, LEFT)),
    ...right.flatMap((spot) => vertex(spot, RIGHT)),
  );
}

/** Where the runs are too many to name, the few that are outlined take room from the others.
 * @param {Vertex[]} vertices @param {Span[]} outlinedRuns @returns {Spot[]} */
function layOut(vertices, outlinedRuns) {
  const keys = new Set(outlinedRuns.map((run) => JSON.stringify(run)));
  const outlined = new Set(vertices.filter(({ run }) => keys.has(JSON.stringify(run))));
  const even = Math.min(MOST_ROOM, HEIGHT / vertices.length);
  const taken = outlined.size * ROOM_FOR_NAME;
  const makesRoom = even < ROOM_FOR_NAME && taken < HEIGHT * 0.8;
  const large = makesRoom ? ROOM_FOR_NAME : even;
  const small = makesRoom ? (HEIGHT - taken) / (vertices.length - outlined.size) : even;
  let top = 0;
  return vertices.map((run) => {
    const isOutlined = outlined.has(run);
    const room = isOutlined ? large : small;
    top += room;
    return { name: run.name, y: top - room / 2, room, isOutlined };
  });
}

/** @param {Edge[]} edges @param {At[]} cells */
function edgesAt(edges, cells) {
  return edges.filter(({ at }) => cells.some(isAt(at)));
}

/** @param {Spot} spot @param {number} x */
function vertex({ name, y, room, isOutlined }, x) {
  const isNamed = room >= ROOM_FOR_NAME;
  const width = isNamed ? 40 : 12;
  const height = room * 0.88;
  const frame = shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 });
  frame.classList.toggle("outlined", isOutlined);
  return isNamed ? [frame, shape("text", { x, y }, name)] : [frame];
}

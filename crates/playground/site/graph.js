// Drawing the graph of runs.

/** @import { At, Edge, Graph, Scene, Vertex } from "./wasm/firenet.js" */
import { drawLabels } from "./board.js";
import { element, setPath, shape } from "./dom.js";

const WIDTH = 360;
const LEFT = 30;
const RIGHT = WIDTH - LEFT;
const SPACING = 31;

/** The graph that is on the page, as JSON. Laying out its names again would slow every step. */
let drawn = "";

/** @param {Scene | undefined} scene */
export function drawGraph(scene) {
  const graph = scene?.graph ?? { rowRuns: [], columnRuns: [], edges: [] };
  element("figure", HTMLElement).hidden = !scene?.graph;
  if (JSON.stringify(graph) !== drawn) drawRunsAndEdges(graph);
  if (!scene) return;
  const wanted = scene.moves.map((move) => move.to);
  setPath("matched", edgesAt(graph.edges, scene.blockhouses).map(line));
  setPath("wanted", edgesAt(graph.edges, wanted).map(line));
  const outlined = new Set(scene.outlinedRuns.map((run) => JSON.stringify(run)));
  for (const frame of document.querySelectorAll("#vertices rect")) {
    frame.classList.toggle("outlined", outlined.has(frame.getAttribute("data-run") ?? ""));
  }
  scrollToStep();
}

/** @param {Graph} graph */
function drawRunsAndEdges(graph) {
  drawn = JSON.stringify(graph);
  const { rowRuns, columnRuns, edges } = graph;
  const height = Math.max(rowRuns.length, columnRuns.length) * SPACING;
  const picture = element("graph", SVGSVGElement);
  picture.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  picture.style.setProperty("--height", `${height}px`);
  setPath("edges", edges.map(line));
  element("vertices", SVGGElement).replaceChildren(
    ...side(rowRuns, LEFT),
    ...side(columnRuns, RIGHT),
  );
  drawLabels([...rowRuns, ...columnRuns]);
}

/** A long graph scrolls in its box. */
function scrollToStep() {
  const box = element("graph-box", HTMLElement);
  const first = box.querySelector(".outlined")?.getBoundingClientRect();
  const seen = box.getBoundingClientRect();
  if (first && (first.top < seen.top || first.bottom > seen.bottom)) {
    box.scrollBy(0, first.top - seen.top - seen.height / 2);
  }
}

/** @param {Edge[]} edges @param {At[]} cells */
function edgesAt(edges, cells) {
  return edges.filter(({ at }) => cells.some(({ row, col }) => row === at.row && col === at.col));
}

/** @param {Edge} edge */
function line({ rowRun, columnRun }) {
  return `M${LEFT} ${(rowRun + 0.5) * SPACING}L${RIGHT} ${(columnRun + 0.5) * SPACING}`;
}

/** @param {Vertex[]} vertices @param {number} x */
function side(vertices, x) {
  return vertices.flatMap(({ name, run }, index) => {
    const y = (index + 0.5) * SPACING;
    const frame = shape("rect", { x: x - 20, y: y - 13, width: 40, height: 26, rx: 8 });
    frame.setAttribute("data-run", JSON.stringify(run));
    return [frame, shape("text", { x, y }, name)];
  });
}

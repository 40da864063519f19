// Stepping through a method. The step is no part of the state, since the user has made nothing.

/** @import { Graph } from "./wasm/firenet.js" */
import { drawLabels } from "./board.js";
import { chosen, element, setIdle, setText } from "./dom.js";
import { drawGraph } from "./graph.js";
import * as firenet from "./wasm/firenet.js";

export const slider = element("step", HTMLInputElement);
const figure = element("figure", HTMLElement);
let board = "";
/** The graph whose names are on the board. Laying them out again would slow every step.
 * @type {Graph | undefined} */
let graph;

/** @param {string} changed */
export function watchBoard(changed) {
  board = changed;
  slider.valueAsNumber = 0;
  hideGraph();
}

/** Shows the step's number and its graph, and gives what is to be drawn on the board. */
export function watchScene() {
  const isMatching = chosen("engine") === "matching";
  const engine = isMatching ? firenet.matching : firenet.backtracking;
  const step = slider.valueAsNumber;
  const { steps, scene } = engine(board, step);
  slider.max = String(steps - 1);
  setText("progress", `${step + 1} of ${steps}`);
  setIdle("back", step === 0);
  setIdle("forward", step === steps - 1);
  if (isMatching) drawGraph(shownGraph(), scene);
  else hideGraph();
  return scene;
}

function shownGraph() {
  if (!graph) {
    graph = firenet.graph(board);
    drawLabels([...graph.rowRuns, ...graph.columnRuns]);
    figure.style.visibility = "visible";
  }
  return graph;
}

export function hideGraph() {
  graph = undefined;
  drawLabels([]);
  figure.style.visibility = "hidden";
}

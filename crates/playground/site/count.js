// Showing the number of largest placements. A worker counts, so that the page never waits.

import { element } from "./dom.js";

const MAX_SECONDS = 3;

/** @type {Worker | undefined} */
let worker;
let isBusy = false;
let timer = 0;

/** @param {string} board */
export function count(board) {
  if (isBusy) stop();
  show("counting…");
  worker ??= new Worker("count-worker.js", { type: "module" });
  worker.onerror = () => show("Not counted: the counter did not load.");
  worker.onmessage = receive;
  worker.postMessage(board);
  isBusy = true;
}

/** @param {MessageEvent<string>} message */
function receive({ data }) {
  if (data === "begun") {
    timer = setTimeout(giveUp, MAX_SECONDS * 1000);
    return;
  }
  clearTimeout(timer);
  isBusy = false;
  show(data);
}

function stop() {
  clearTimeout(timer);
  if (!worker) return;
  // An answer that is on its way is for an earlier board.
  worker.onmessage = null;
  worker.terminate();
  worker = undefined;
}

function giveUp() {
  stop();
  show(`Not counted: it takes over ${MAX_SECONDS} seconds.`);
}

/** @param {string} text */
function show(text) {
  const output = element("ways", HTMLOutputElement);
  output.value = text;
  output.classList.toggle("words", !/^\d/.test(text));
}

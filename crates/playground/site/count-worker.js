// Answers a board with "begun" once it has loaded, and then with the text to show.

import { messageOf } from "./dom.js";
import load, { countWays } from "./wasm/firenet.js";

const loaded = load();

self.onmessage = async (/** @type {MessageEvent<string>} */ { data }) => {
  try {
    await loaded;
    self.postMessage("begun");
    self.postMessage(BigInt(countWays(data)).toLocaleString("en"));
  } catch (error) {
    self.postMessage(`Not counted: ${messageOf(error)}.`);
  }
};

// Loads the WebAssembly and then the rest of the page, or says that it could not.

import { element, messageOf, setText } from "./dom.js";

try {
  const { default: load } = await import("./wasm/firenet.js");
  await load();
  await import("./main.js");
  element("app", HTMLElement).inert = false;
} catch (error) {
  element("app", HTMLElement).hidden = true;
  element("failure", HTMLElement).hidden = false;
  setText("failure-cause", messageOf(error));
}

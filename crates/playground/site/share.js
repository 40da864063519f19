// The board in the address, as input, and as a picture.

import { element, on, setText } from "./dom.js";
import { asInput, formatNames } from "./wasm/firenet.js";

const copyFormat = element("copy-format", HTMLSelectElement);
let board = "";
let chosenFormat = "";
let addressTimer = 0;

/** Chat programs take a final dot or a star for punctuation, so the address has letters. */
function link() {
  const letters = board.replaceAll(".", "o").replaceAll("*", "p").replaceAll("\n", "-");
  return new URL(`#${letters}`, location.href).href;
}

/** The board in the address, not yet checked. */
export function linkedBoard() {
  return location.hash.slice(1).replaceAll("o", ".").replaceAll("p", "*").replaceAll("-", "\n");
}

/** @param {string} changed */
export function share(changed) {
  board = changed;
  // Safari refuses many changes of address in a short time, as a drag would make.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link()), 200);
  const names = formatNames().filter((name) => asInput(board, name) !== undefined);
  copyFormat.replaceChildren(...names.map((name) => new Option(name)));
  if (names.includes(chosenFormat)) copyFormat.value = chosenFormat;
  setText("shared", "");
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    setText("shared", `Copied:\n${text}`);
  } catch {
    setText("shared", `The browser did not let the page copy this. Select it yourself:\n${text}`);
  }
}

function save() {
  const picture = new XMLSerializer().serializeToString(element("board", SVGSVGElement));
  const anchor = document.createElement("a");
  anchor.href = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  anchor.download = "fire-net.svg";
  anchor.click();
}

on("copy-format", "change", () => {
  chosenFormat = copyFormat.value;
});
on("copy-link", "click", () => copy(link()));
on("copy-input", "click", () => copy(asInput(board, copyFormat.value) ?? ""));
on("save", "click", save);

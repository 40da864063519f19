// The board as a link, as input, and as a picture.

import { element, on, setText } from "./dom.js";
import { asInput, asLink, formatNames, usualFormat } from "./wasm/firenet.js";

const copyFormat = element("copy-format", HTMLSelectElement);
let board = "";
let chosenFormat = "";

/** @param {string} changed */
export function share(changed) {
  board = changed;
  const canSpell = (/** @type {string} */ name) => asInput(board, name) !== undefined;
  for (const option of copyFormat.options) option.disabled = !canSpell(option.value);
  copyFormat.value = canSpell(chosenFormat) ? chosenFormat : usualFormat(board);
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

copyFormat.append(...formatNames().map((name) => new Option(name)));
on("copy-format", "change", () => {
  chosenFormat = copyFormat.value;
});
on("copy-link", "click", () => copy(new URL(`#${asLink(board)}`, location.href).href));
on("copy-input", "click", () => copy(asInput(board, copyFormat.value) ?? ""));
on("save", "click", save);

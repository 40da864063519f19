// Finding and making elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return found;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const target = element(id, Element);
  // A screen reader would read it out again.
  if (target.textContent !== text) target.textContent = text;
}

/** An element that is idle does nothing.
 * @param {string} id @param {string} event @param {() => void} action */
export function on(id, event, action) {
  const target = element(id, Element);
  target.addEventListener(event, () => {
    if (target.getAttribute("aria-disabled") !== "true") action();
  });
}

/** Marks a button as of no use for now. Unlike `disabled`, this lets it keep the focus.
 * @param {string} id @param {boolean} isIdle */
export function setIdle(id, isIdle) {
  element(id, Element).setAttribute("aria-disabled", String(isIdle));
}

/** The value of the radio button that is chosen in a group. @param {string} name */
export function chosen(name) {
  return document.querySelector(`[name="${name}"]:checked`)?.getAttribute("value");
}

/** @param {string} name @param {string} value */
export function choose(name, value) {
  const button = document.querySelector(`[name="${name}"][value="${value}"]`);
  if (button instanceof HTMLInputElement) button.checked = true;
}

/** @param {string} id @param {string[]} pieces */
export function setPath(id, pieces) {
  element(id, SVGPathElement).setAttribute("d", pieces.join(""));
}

/** @param {string} name @param {Record<string, string | number>} attributes */
export function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

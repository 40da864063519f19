// Runs a test of the page in a browser. `cargo xtask playground --check` serves the page, and
// names the browser.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";

export const address = process.env.PLAYGROUND;
export const desktop = { width: 1280, height: 760 };
export const phone = { width: 360, height: 640, hasTouch: true };

export const browserName = process.env.PLAYGROUND_BROWSER;
const executablePath =
  process.env[browserName.toUpperCase()] ?? execSync(`command -v ${browserName}`).toString().trim();
const settings = {
  chromium: { args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] },
  firefox: { browser: "firefox" },
};
const browser = await puppeteer.launch({ executablePath, ...settings[browserName] });
after(() => browser.close());

/** Opens the page for a test, which fails if the page has an error or asks another site. */
export function onPage(name, { hash = "", viewport = desktop, downloadBehavior }, use) {
  test(name, async (context) => {
    const profile = await browser.createBrowserContext({ downloadBehavior });
    context.after(() => profile.close());
    const page = await profile.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(address) && !url.startsWith("data:")) faults.push(url);
    });
    // Only Chromium can also zoom as a phone does.
    const isMobile = viewport === phone && browserName === "chromium";
    await page.setViewport({ ...viewport, isMobile });
    await page.goto(address + hash);
    await loaded(page);
    await use(page);
    assert.deepEqual(faults, []);
  });
}

export const loaded = (page) => page.waitForSelector("#app:not([inert])");
export const textOf = (page, selector) => page.$eval(selector, (it) => it.textContent);
export const fieldOf = (page, selector) => page.$eval(selector, (it) => it.value);
export const choose = (page, value) => page.click(`[type="radio"][value="${value}"]`);

export async function reload(page) {
  await page.reload();
  await loaded(page);
}

/** Waits until `read` gives text that matches, for what the page does later than a click. */
export async function until(read, pattern) {
  for (let tries = 0; tries < 600 && !pattern.test(await read()); tries++)
    await new Promise((resolve) => setTimeout(resolve, 50));
  assert.match(await read(), pattern);
}

export const shows = (page, selector, pattern) => until(() => textOf(page, selector), pattern);

/** What is drawn, spelt as a link is, with `B` for a blockhouse. */
export function picture(page) {
  return page.evaluate(() => {
    const { width, height } = document.getElementById("board").viewBox.baseVal;
    const layers = { blockhouses: "B", walls: "X", pits: "p", ground: "o" };
    const letterAt = (row, col) => {
      const point = new DOMPoint(col * 40 + 20, row * 40 + 20);
      return layers[
        Object.keys(layers).find((id) => document.getElementById(id).isPointInFill(point))
      ];
    };
    const times = (length, make) => Array.from({ length: length / 40 }, (_, index) => make(index));
    return times(height, (row) => times(width, (col) => letterAt(row, col)).join("")).join("-");
  });
}

export const pointOf = (page, row, col) =>
  page.$eval(
    "#board",
    (board, x, y) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON(),
    col * 40 + 20,
    row * 40 + 20,
  );

export async function clickCell(page, row, col) {
  const { x, y } = await pointOf(page, row, col);
  await page.mouse.click(x, y);
}

/** It jumps from the first cell to the last, as a quick drag does. */
export async function drag(page, first, last) {
  const from = await pointOf(page, ...first);
  const to = await pointOf(page, ...last);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

export async function chord(page, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

/** Types over a field's text, and stays in the field. */
export async function typeOver(page, selector, text) {
  await page.focus(selector);
  await chord(page, "Control", "a");
  await page.keyboard.type(text);
}

export async function paste(page, text) {
  await page.$eval(
    "#pasted",
    (box, text) => {
      box.value = text;
    },
    text,
  );
  await page.click("#read");
}

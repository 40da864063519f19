// The page's main uses, in Chromium. `cargo xtask playground --check` serves it, and runs these.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const address = process.env.PLAYGROUND;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Opens the page for a test, which fails if the page has an error or asks another site. */
function onPage(name, { hash = "", ...options }, use) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(address) || faults.push(request.url()),
    );
    await page.goto(address + hash);
    await shows(page, "#answer", /\d/);
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const choose = (page, name) => page.getByRole("radio", { name }).check();
const press = (page, name) => page.getByRole("button", { name }).click();

const pointOf = (page, row, col) =>
  page.evaluate(
    ([x, y]) =>
      new DOMPoint(x, y).matrixTransform(document.getElementById("board").getScreenCTM()).toJSON(),
    [col * 40 + 20, row * 40 + 20],
  );

async function paste(page, text) {
  await page.getByRole("textbox", { name: "Input" }).fill(text);
  await press(page, "Read it");
}

onPage("it opens on the statement's sample", {}, async (page) => {
  for (const answer of ["5", "1", "5", "2", "4"]) {
    assert.equal(await page.textContent("#answer"), answer);
    await page.getByRole("button", { name: "Next board" }).click({ force: true });
  }
  await shows(page, "#page", "Board 5 of 5");
  await shows(page, "#ways", /^24$/);
  await page.fill("#rows", "3");
  const { x, y } = await pointOf(page, 1, 1);
  await page.mouse.click(x, y);
  await shows(page, "#page", "Board 5 of 5, edited");
  assert.equal(await page.inputValue("#rows"), "3");
});

onPage(
  "a drag draws, and the answers and the address follow",
  { hash: "#ooo-ooo-ooo" },
  async (page) => {
    await shows(page, "#ways", /^6$/);
    assert.ok(await page.isHidden("#pager"));
    const from = await pointOf(page, 1, 0);
    const to = await pointOf(page, 1, 2);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
    await shows(page, "#ways", /^9$/);
    await shows(page, "#answer", /^2$/);
    await choose(page, "Pit");
    await page.mouse.click(to.x, to.y);
    await page.waitForURL("**/#ooo-XXp-ooo");
    await shows(page, "#ways", /^8$/);
  },
);

onPage("pasted input is read, or gets the parser's message as text", {}, async (page) => {
  await page.getByText("Paste input").click();
  await paste(page, "2\n..\n<img src=x>\n0\n");
  await shows(page, "#paste-report", /line 3, column 1: .*<img src=x>/s);
  assert.equal(await page.locator("img").count(), 0);
  await paste(page, "3 5\n..#..\n#....\n..#.\n");
  await shows(page, "#paste-report.error", /^No format reads all of this\..*line 4, column 5/s);
  await paste(page, ".".repeat(31));
  await shows(page, "#paste-report.error", "Every board in it has a side over 30");
  await paste(page, "1\n1 3\no*o\n");
  await shows(page, "#paste-report", "These formats read it differently: zoj1654, hdu5093");
  await page.selectOption("#paste-format", "zoj1654");
  await paste(page, `2\n1 31\n${"o".repeat(31)}\n1 3\no#o\n`);
  await shows(page, "#paste-report", "Left out 1 board with a side over 30");
  await shows(page, "#page", "Board 2 of 2");
  await shows(page, "#answer", /^2$/);
});

onPage("the keyboard plays, and a hint makes room", { hash: "#oo-oX" }, async (page) => {
  await choose(page, "Play");
  await page.focus("#surface");
  for (const key of ["Space", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(
    page,
    "#says",
    "Not legal: the blockhouses at row 1, column 1 and at row 1, column 2",
  );
  await shows(page, "#cell", "Row 1, column 2: blockhouse");
  assert.notEqual(await page.getAttribute("#crosses", "d"), "");
  await page.keyboard.press("Space");
  await shows(page, "#says", "Legal, but not the largest: 1 blockhouse, where 2 can stand.");
  await press(page, "Hint");
  await shows(page, "#says", "1. Move the blockhouse at row 1, column 1 to row 1, column 2.");
  await press(page, "Make these moves");
  await shows(page, "#says", "Legal, and the largest: 2 blockhouses.");
});

onPage(
  "both methods go forward and back, and end on the cover",
  { hash: "#oo-oX" },
  async (page) => {
    await choose(page, "Watch");
    for (const [method, lastButOne] of [
      ["Matching", "After 1 move, column run a is free for B."],
      ["Backtracking", "The best had 2 blockhouses."],
    ]) {
      await choose(page, method);
      await press(page, "Next →");
      await shows(page, "#progress", /^2 of/);
      await page.press("#step", "End");
      await shows(page, "#says", "this cover of 2 runs");
      assert.equal(await page.locator("#runs rect").count(), 2);
      assert.equal(await page.isVisible("#graph"), method === "Matching");
      assert.equal(await page.locator("#graph .outlined").count(), method === "Matching" ? 2 : 0);
      await press(page, "Back");
      await shows(page, "#says", lastButOne);
    }
  },
);

const clipboard = ["clipboard-read", "clipboard-write"];
onPage("a board is copied and saved", { hash: "#oX-oo", permissions: clipboard }, async (page) => {
  await page.getByText("Share this board").click();
  await press(page, "Copy as input");
  await shows(page, "#shared", "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "2\n.X\n..\n0\n");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^<svg .*id="walls".* d="M40 0h40/s);
});

onPage("a bad link, or too large a count, is explained", { hash: "#oo-o" }, async (page) => {
  await shows(page, "#link-error", "the cells do not fill a rectangle");
  await page.selectOption("#shape", "empty");
  for (const side of ["#rows", "#cols"]) await page.fill(side, "30");
  await press(page, "Generate");
  await shows(page, "#answer", /^30$/);
  await shows(page, "#ways", "Not counted: both sides are over 16");
});

onPage("a count that never ends is given up", {}, async (page) => {
  const body = "onmessage = () => { postMessage('begun'); for (;;); };";
  await page.route("**/count-worker.js", (route) =>
    route.fulfill({ body, contentType: "text/javascript" }),
  );
  await page.reload();
  await shows(page, "#ways", "Not counted: it takes over 3 seconds.");
});

const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" };
onPage("a finger draws and plays on a narrow screen", { hash: "#ooo", ...phone }, async (page) => {
  for (const [mode, col] of [
    ["Draw", 1],
    ["Play", 0],
    ["Play", 2],
  ]) {
    await choose(page, mode);
    const { x, y } = await pointOf(page, 0, col);
    await page.touchscreen.tap(x, y);
  }
  await shows(page, "#says", "Legal, and the largest: 2 blockhouses.");
  for (const mode of ["Draw", "Play", "Watch"]) {
    await choose(page, mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});

onPage("all that it loads is under 300 kB compressed", {}, async (page) => {
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  assert.ok(loaded.some((url) => url.endsWith(".wasm")));
  let bytes = 0;
  for (const url of [address, ...loaded])
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  assert.ok(bytes < 300_000, `${bytes}`);
});

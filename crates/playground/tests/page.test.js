// The page's main uses.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { gzipSync } from "node:zlib";
import {
  address,
  choose,
  chord,
  clickCell,
  drag,
  fieldOf,
  onPage,
  paste,
  picture,
  reload,
  shows,
  textOf,
  typeOver,
  until,
} from "./browser.js";

const countOf = (page, selector) => page.$$eval(selector, (all) => all.length);
const isShown = (page, selector) =>
  page.$eval(selector, (it) => it.checkVisibility({ visibilityProperty: true }));

onPage("it opens on the statement's sample", {}, async (page) => {
  for (const answer of ["5", "1", "5", "2", "4"]) {
    assert.equal(await textOf(page, "#answer"), answer);
    await page.click("#next-board");
  }
  await shows(page, "#page", /^Board 5 of 5$/);
  await shows(page, "#ways", /^24$/);
});

onPage(
  "a drag draws, and the answers and the address follow",
  { hash: "#ooo-ooo-ooo" },
  async (page) => {
    await shows(page, "#ways", /^6$/);
    await drag(page, [1, 0], [1, 2]);
    await shows(page, "#ways", /^9$/);
    await shows(page, "#answer", /^2$/);
    await choose(page, "*");
    await clickCell(page, 1, 2);
    assert.equal(await page.evaluate(() => location.hash), "#ooo-XXp-ooo");
    await shows(page, "#ways", /^8$/);
  },
);

onPage("pasted input is read, or gets the parser's message as text", {}, async (page) => {
  await paste(page, "2\n..\n<img src=x>\n0\n");
  await shows(page, "#paste-report", /line 3, column 1: .*<img src=x>/s);
  assert.equal(await countOf(page, "img"), 0);
  await paste(page, "3 5\n..#..\n#....\n..#.\n");
  await shows(page, "#paste-report.error", /^No format reads all of this\..*line 4, column 5/s);
  await paste(page, ".".repeat(31));
  await shows(page, "#paste-report.error", /Every board in it has a side over 30/);
  await paste(page, "0\n");
  await shows(page, "#paste-report.error", /It has no board/);
  await paste(page, "1\n1 3\no*o\n");
  await shows(page, "#paste-report", /These formats read it differently: zoj1654, hdu5093/);
  await page.select("#paste-format", "zoj1654");
  await paste(page, `2\n1 31\n${"o".repeat(31)}\n1 3\no#o\n`);
  await shows(page, "#paste-report", /Left out 1 board with a side over 30/);
  await shows(page, "#page", /Board 2 of 2/);
  await shows(page, "#answer", /^2$/);
});

onPage("the keyboard plays, and a hint makes room", { hash: "#oo-oX" }, async (page) => {
  await choose(page, "play");
  await page.focus("#surface");
  for (const key of [" ", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(
    page,
    "#says",
    /^Not legal: the blockhouses at row 1, column 1 and at row 1, column 2/,
  );
  await shows(page, "#cell", /Row 1, column 2: blockhouse/);
  assert.notEqual(await page.$eval("#crosses", (it) => it.getAttribute("d")), "");
  await page.keyboard.press(" ");
  await shows(page, "#says", /^Legal, but not the largest: 1 blockhouse, where 2 can stand/);
  await page.click("#hint");
  await shows(page, "#checklist li", /^Move the blockhouse at row 1, column 1 to row 1, column 2/);
  await page.click("#make-moves");
  await shows(page, "#says", /^Legal, and the largest: 2 blockhouses/);
  await page.click("#hint");
  await shows(page, "#says", /^Why no more fit/);
});

onPage("a drag in Play places nothing", { hash: "#ooo" }, async (page) => {
  await choose(page, "play");
  await clickCell(page, 0, 0);
  await drag(page, [0, 0], [0, 2]);
  assert.equal(await picture(page), "Boo");
});

onPage("Alt+Left on the board is left to the browser", {}, async (page) => {
  await page.focus("#surface");
  await page.keyboard.press("ArrowRight");
  await page.evaluate(() => {
    addEventListener("keydown", (event) => {
      window.wasTaken = event.defaultPrevented;
      event.preventDefault();
    });
  });
  await chord(page, "Alt", "ArrowLeft");
  assert.equal(await page.evaluate(() => window.wasTaken), false);
  await shows(page, "#cell", /^Row 1, column 2/);
});

onPage("a hint stays while its moves are made by hand", { hash: "#ooo-oXX" }, async (page) => {
  const ticks = () =>
    page.$$eval("#checklist li", (all) => all.map((it) => it.textContent[0]).join(""));
  await choose(page, "play");
  await clickCell(page, 0, 0);
  await page.click("#hint");
  assert.equal(await ticks(), "MP");
  await clickCell(page, 0, 1);
  await shows(page, "#says", /^Not legal/);
  assert.equal(await ticks(), "MP");
  await clickCell(page, 0, 0);
  await page.click("#hint");
  assert.equal(await ticks(), "✓P");
  // A slip hides the hint, which is then no longer true, and mending the slip shows it again.
  await clickCell(page, 0, 2);
  assert.equal(await ticks(), "");
  await clickCell(page, 0, 2);
  assert.equal(await ticks(), "✓P");
  await clickCell(page, 1, 0);
  assert.equal(await ticks(), "✓✓");
  await shows(page, "#says", /^Legal, and the largest/);
});

onPage(
  "both methods go forward and back, and end on the cover",
  { hash: "#oo-oX" },
  async (page) => {
    await choose(page, "watch");
    for (const [method, lastButOne] of [
      ["matching", /After 1 move, column run a is free for B/],
      ["backtracking", /The best had 2 blockhouses/],
    ]) {
      await choose(page, method);
      await page.click("#forward");
      await shows(page, "#progress", /^2 of/);
      await page.focus("#step");
      await page.keyboard.press("End");
      await shows(page, "#says", /this cover of 2 runs/);
      assert.equal(await countOf(page, "#runs rect"), 2);
      assert.equal(await isShown(page, "#graph"), method === "matching");
      if (method === "matching") assert.equal(await countOf(page, "#graph .outlined"), 2);
      await page.click("#back");
      await shows(page, "#says", lastButOne);
    }
    await page.click("#back");
    await shows(page, "#says", /1 safe cell/);
    assert.ok(await page.$eval("#safe-cells", (it) => it.isPointInFill(new DOMPoint(20, 60))));
  },
);

onPage("a copied board pastes back", { hash: "#oXo-poo" }, async (page) => {
  await page.click("#copy-input");
  await shows(page, "#shared", /^Copied/);
  await page.click("#sample");
  await page.focus("#pasted");
  await chord(page, "Control", "v");
  await until(() => fieldOf(page, "#pasted"), /X/);
  await page.click("#read");
  assert.equal(await picture(page), "oXo-poo");
});

const downloadPath = mkdtempSync(join(tmpdir(), "firenet-"));
after(() => rmSync(downloadPath, { recursive: true }));
const downloadBehavior = { policy: "allow", downloadPath };
onPage("a board is saved as a picture", { hash: "#oX-oo", downloadBehavior }, async (page) => {
  const file = join(downloadPath, "fire-net.svg");
  await page.click("#save");
  const saved = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  await until(saved, /^<svg .*id="walls".* d="M40 0h40/s);
  rmSync(file);
});

onPage("a bad link stays in the address, and is explained", { hash: "#oo-oé" }, async (page) => {
  await reload(page);
  await shows(page, "#says", /^The link holds no board that can be shown: row 2 has 'é'/);
  assert.equal(await page.evaluate(() => location.hash), "#oo-o%C3%A9");
});

onPage("too large a count is explained", {}, async (page) => {
  await page.select("#shape", "empty");
  for (const side of ["#rows", "#cols"]) await typeOver(page, side, "30");
  await page.click("#generate");
  await shows(page, "#answer", /^30$/);
  await shows(page, "#ways", /^Not counted: both sides are over 16\.$/);
});

onPage("a count that never ends is given up", {}, async (page) => {
  await page.evaluateOnNewDocument(() => {
    Worker.prototype.postMessage = function () {
      this.onmessage({ data: "begun" });
    };
  });
  await reload(page);
  await shows(page, "#ways", /^Not counted: it takes over 3 seconds\.$/);
});

onPage("it says so if the WebAssembly does not load", {}, async (page) => {
  assert.equal(await isShown(page, "#failure"), false);
  await page.evaluateOnNewDocument(() => {
    window.fetch = async () => new Response("", { status: 404 });
  });
  await page.reload();
  await page.waitForSelector("#failure", { visible: true });
  assert.equal(await isShown(page, "#app"), false);
});

onPage("all that it loads is under 300 kB compressed", {}, async (page) => {
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  assert.ok(loaded.some((url) => url.endsWith(".wasm")));
  let bytes = 0;
  for (const url of new Set([address, ...loaded]))
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  assert.ok(bytes < 300_000, `${bytes}`);
});

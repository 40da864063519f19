// Nothing that the user made is lost.

import assert from "node:assert/strict";
import {
  browserName,
  choose,
  chord,
  clickCell,
  drag,
  fieldOf,
  onPage,
  paste,
  phone,
  picture,
  pointOf,
  reload,
  shows,
  typeOver,
  until,
} from "./browser.js";

const hash = "#ooo-ooo-ooo";

async function travel(page, entries, expected) {
  await page.evaluate((entries) => history.go(entries), entries);
  await until(() => picture(page), new RegExp(`^${expected}$`));
}

onPage("Undo and Back each return to a drawing that was replaced", { hash }, async (page) => {
  await page.select("#shape", "empty");
  await clickCell(page, 0, 0);
  for (const [replace, replacement] of [
    [() => page.click("#generate"), "ooo-ooo-ooo"],
    [() => page.click("#sample"), "oXoo-oooo-XXoo-oooo"],
    [() => paste(page, "X.\n"), "Xo"],
    [() => page.evaluate(() => location.assign("#pp")), "pp"],
  ]) {
    await replace();
    await until(() => picture(page), new RegExp(`^${replacement}$`));
    await travel(page, -1, "Xoo-ooo-ooo");
    await travel(page, 1, replacement);
    await page.click("#undo");
    assert.equal(await picture(page), "Xoo-ooo-ooo");
    await page.click("#redo");
    assert.equal(await picture(page), replacement);
    for (let times = 0; times < 3; times++) await page.click("#undo");
    assert.equal(await picture(page), "Xoo-ooo-ooo");
  }
});

onPage("the keys undo and redo a stroke at a time", { hash }, async (page) => {
  await clickCell(page, 2, 2);
  await drag(page, [0, 0], [0, 2]);
  for (const [keys, expected] of [
    [["Control", "z"], "ooo-ooo-ooX"],
    [["Control", "z"], "ooo-ooo-ooo"],
    [["Control", "z"], "ooo-ooo-ooo"],
    [["Control", "y"], "ooo-ooo-ooX"],
    [["Control", "Shift", "Z"], "XXX-ooo-ooX"],
  ]) {
    await chord(page, ...keys);
    assert.equal(await picture(page), expected);
  }
});

onPage("each board keeps its edits, through a reload too", {}, async (page) => {
  await paste(page, "..\n..\n\n...\n...\n");
  await clickCell(page, 0, 0);
  await page.click("#next-board");
  await choose(page, "play");
  await clickCell(page, 1, 1);
  await choose(page, "draw");
  await clickCell(page, 0, 2);
  await reload(page);
  assert.equal(await picture(page), "ooX-oBo");
  await page.click("#previous-board");
  assert.equal(await picture(page), "Xo-oo");
  await shows(page, "#page", /^Board 1 of 2, edited$/);
  await travel(page, -1, "oXoo-oooo-XXoo-oooo");
});

onPage("Undo shows the board that it changes, and looking about keeps Redo", {}, async (page) => {
  await clickCell(page, 0, 0);
  await page.click("#next-board");
  await page.click("#undo");
  assert.equal(await picture(page), "oXoo-oooo-XXoo-oooo");
  await page.click("#next-board");
  await choose(page, "play");
  await page.click("#hint");
  await page.click("#redo");
  assert.equal(await picture(page), "XXoo-oooo-XXoo-oooo");
});

onPage(
  "rows that were taken away come back as they were",
  { hash: "#ooo-oXo-opo" },
  async (page) => {
    await choose(page, "play");
    await clickCell(page, 2, 2);
    await choose(page, "draw");
    await page.focus("#rows");
    for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await picture(page), "ooo");
    await clickCell(page, 0, 0);
    await page.focus("#rows");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal(await picture(page), "Xoo-oXo-opB-ooo");
  },
);

onPage(
  "a typed size is one change, and one out of range is refused",
  { hash: "#oX" },
  async (page) => {
    await typeOver(page, "#cols", "12");
    assert.equal(await picture(page), "oXoooooooooo");
    await chord(page, "Control", "z");
    assert.equal(await picture(page), "oX");
    assert.equal(await fieldOf(page, "#cols"), "2");
    await typeOver(page, "#rows", "31");
    await page.click("#generate");
    await shows(page, "#says", /^Rows must be a whole number from 1 to 30\.$/);
    assert.equal(await picture(page), "oX");
    assert.equal(await page.$eval("#undo", (it) => it.ariaDisabled), "true");
  },
);

onPage("Draw shows the blockhouses, and a wall only covers one", { hash: "#oo" }, async (page) => {
  await choose(page, "play");
  await clickCell(page, 0, 0);
  await choose(page, "draw");
  assert.equal(await picture(page), "Bo");
  await clickCell(page, 0, 0);
  assert.equal(await picture(page), "Xo");
  await clickCell(page, 0, 0);
  assert.equal(await picture(page), "Bo");
  await choose(page, "play");
  await page.click("#clear");
  await page.click("#undo");
  assert.equal(await picture(page), "Bo");
});

onPage(
  "a pinch draws nothing, and a finger's drag does",
  { hash, viewport: phone },
  async (page) => {
    const first = await pointOf(page, 0, 0);
    const last = await pointOf(page, 0, 2);
    const finger = await page.touchscreen.touchStart(first.x, first.y);
    await finger.move(last.x, last.y);
    await finger.end();
    await until(() => picture(page), /^XXX-ooo-ooo$/);
    const { x, y } = await pointOf(page, 1, 1);
    const thumb = await page.touchscreen.touchStart(x - 10, y);
    const forefinger = await page.touchscreen.touchStart(x + 10, y);
    for (const apart of [40, 80, 120]) {
      await thumb.move(x - apart, y);
      await forefinger.move(x + apart, y);
    }
    await thumb.end();
    await forefinger.end();
    if (browserName === "chromium") await page.waitForFunction(() => visualViewport.scale > 1);
    assert.equal(await picture(page), "XXX-ooo-ooo");
    await reload(page);
    assert.equal(await picture(page), "XXX-ooo-ooo");
  },
);

for (const throws of [true, false]) {
  const how = throws ? "with an error" : "in silence";
  onPage(`a change that the browser refuses ${how} is stored later`, { hash }, async (page) => {
    await page.evaluate((throws) => {
      history.replaceState = () => {
        delete history.replaceState;
        if (throws) throw new DOMException("too many calls", "SecurityError");
      };
    }, throws);
    await clickCell(page, 0, 0);
    await until(() => page.evaluate(() => location.hash), /^#Xoo-ooo-ooo$/);
  });
}

onPage("Undo and Redo outlast a reload, and leave Forward as it was", { hash }, async (page) => {
  await clickCell(page, 0, 0);
  await paste(page, "..\n");
  await clickCell(page, 0, 1);
  await travel(page, -1, "Xoo-ooo-ooo");
  for (let times = 0; times < 2; times++) await page.click("#undo");
  await reload(page);
  assert.equal(await picture(page), "oo");
  await page.click("#undo");
  assert.equal(await picture(page), "Xoo-ooo-ooo");
  await page.click("#redo");
  assert.equal(await picture(page), "oo");
  await travel(page, 1, "oX");
});

onPage("entering the same address again keeps the blockhouses", { hash: "#oo" }, async (page) => {
  await choose(page, "play");
  await clickCell(page, 0, 0);
  await page.evaluate(() => location.replace("#oo-"));
  await until(() => page.evaluate(() => location.hash), /^#oo$/);
  await page.evaluate(() => location.replace(location.href));
  await reload(page);
  assert.equal(await picture(page), "Bo");
});

onPage("an entry of version 1 opens", {}, async (page) => {
  const sheet = { rows: 1, cols: 2, cells: [".*X"], blockhouses: [{ row: 0, col: 0 }] };
  const input = { text: "1\n.\n1\nX\n0\n", format: "firenet" };
  const state = { input, index: 1, sheets: { 1: sheet }, mode: "play" };
  const done = [{ before: { ...state, sheets: {} }, after: state }];
  const entry = { version: 1, state, done, undone: [] };
  await page.evaluate((entry) => history.replaceState(entry, ""), entry);
  await reload(page);
  assert.equal(await picture(page), "Bp");
  await shows(page, "#says", /^Legal, and the largest/);
  await page.click("#undo");
  assert.equal(await picture(page), "X");
});

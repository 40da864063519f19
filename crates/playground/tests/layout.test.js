// Nothing moves under the pointer, and a phone shows what a sentence speaks of.

import assert from "node:assert/strict";
import {
  choose,
  clickCell,
  desktop,
  fieldOf,
  onPage,
  paste,
  phone,
  picture,
  pointOf,
  shows,
  textOf,
  typeOver,
  until,
} from "./browser.js";

const tenByTen =
  "#ooXoooooXo-oXooXooooo-oooooXooXo-XooXoooooo-ooooooXoXo-oXoXooooop-ooooXooXoo-XoXoooXooo-oooooXoooX-oXoooooXoo";

const boxOf = (page, selector) => page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());

/** The place and size of every control, and the size of the page. */
function layout(page) {
  return page.evaluate(() => {
    const all = document.querySelectorAll("html, #surface, button, input, select, textarea");
    const shown = [...all].filter((it) => it.checkVisibility());
    return shown.map((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      const numbers = [x + scrollX, y + scrollY, width, height].map(Math.round);
      return `${it.id || it.tagName}: ${numbers}`;
    });
  });
}

async function assertStill(page, actions) {
  const before = await layout(page);
  for (const act of actions) {
    await act();
    assert.deepEqual(await layout(page), before, String(act));
  }
}

async function doubleTap(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + width / 2, y + height / 2);
}

function goToStep(page, step) {
  return page.evaluate((step) => {
    const slider = document.getElementById("step");
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
  }, step);
}

for (const viewport of [desktop, phone]) {
  onPage(`no control moves, at ${viewport.width} px`, { viewport }, async (page) => {
    await assertStill(page, [
      () => page.click("#next-board"),
      () => choose(page, "*"),
      () => typeOver(page, "#rows", "30"),
      () => typeOver(page, "#cols", "30"),
      () => shows(page, "#ways", /^Not counted/),
      () => page.click("#copy-input"),
      () => shows(page, "#shared", /X/),
      () => typeOver(page, "#rows", "0"),
      () => paste(page, `3\n${"?".repeat(200)}\n`),
      () => paste(page, ".*\n\n".repeat(20_000)),
      () => page.evaluate(() => location.assign("#o?")),
      () => shows(page, "#says", /^The link/),
      () => page.evaluate((hash) => location.assign(hash), tenByTen),
      () => shows(page, "#answer", /^26$/),
    ]);
    await choose(page, "play");
    await assertStill(page, [
      () => page.click("#hint"),
      () => page.click("#make-moves"),
      () => page.click("#undo"),
    ]);
    await choose(page, "watch");
    await assertStill(page, [
      ...[2, 9, 1000].map((step) => () => goToStep(page, step)),
      () => choose(page, "backtracking"),
    ]);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

onPage(
  "a click after a size is typed lands where it was aimed",
  { hash: "#oo-oo" },
  async (page) => {
    await typeOver(page, "#rows", "5");
    await clickCell(page, 3, 1);
    assert.equal(await picture(page), "oo-oo-oo-oX-oo");
    await page.select("#shape", "empty");
    await typeOver(page, "#rows", "1");
    await page.click("#generate");
    await typeOver(page, "#rows", "4");
    assert.equal(await picture(page), "oo-oo-oo-oo");
  },
);

onPage("a double tap hits one control twice", { viewport: phone }, async (page) => {
  await paste(page, ".\n\n.\n.\n.\n.\n.\n.\n\n..\n.X\n");
  await page.evaluate(() => scrollTo(0, 0));
  await doubleTap(page, "#next-board");
  await shows(page, "#page", /^Board 3 of 3$/);
  await choose(page, "play");
  const { x, y } = await pointOf(page, 0, 0);
  await page.touchscreen.tap(x, y);
  await until(() => picture(page), /^Bo-oX$/);
  await doubleTap(page, "#hint");
  await shows(page, "#says", /^There is room/);
  assert.equal(await picture(page), "Bo-oX");
  await doubleTap(page, "#make-moves");
  await shows(page, "#says", /^Legal, and the largest/);
  assert.equal(await picture(page), "oB-BX");
});

onPage(
  "a drag of the slider only goes forward",
  { hash: tenByTen, viewport: phone },
  async (page) => {
    await choose(page, "watch");
    const { x, y, width, height } = await boxOf(page, "#step");
    const finger = await page.touchscreen.touchStart(x + 5, y + height / 2);
    let reached = -1;
    for (const tenths of [2, 3, 4, 5, 6, 7, 8, 9, 11]) {
      await finger.move(x + (width * tenths) / 10, y + height / 2);
      await page.waitForFunction(
        (step) => document.getElementById("step").value > step,
        {},
        reached,
      );
      reached = Number(await fieldOf(page, "#step"));
      assert.equal((await boxOf(page, "#step")).width, width);
    }
    await finger.end();
    await shows(page, "#says", /^Why no more fit/);
  },
);

onPage(
  "a phone shows the board with its verdict, and legible names",
  { hash: tenByTen, viewport: phone },
  async (page) => {
    for (const mode of ["play", "watch"]) {
      await choose(page, mode);
      assert.ok((await boxOf(page, "#board")).top >= 0);
      assert.ok((await boxOf(page, "#message")).bottom <= phone.height);
    }
    const pixels = (text) =>
      Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    assert.ok((await page.$eval("#labels text", pixels)) >= 12);
    await goToStep(page, 3);
    assert.ok((await page.$eval("#vertices text", pixels)) >= 12);
  },
);

onPage(
  "the graph shows each run that a sentence names",
  { hash: tenByTen, viewport: phone },
  async (page) => {
    await choose(page, "watch");
    const last = Number(await page.$eval("#step", (slider) => slider.max));
    let mostNames = 0;
    for (let step = 3; step < last; step++) {
      await goToStep(page, step);
      const says = await textOf(page, "#says");
      const named = [...says.matchAll(/\b[A-Z]+\b|(?<=column run )[a-z]+(?=[?,]| is)/g)].flat();
      const seen = await page.evaluate(() => {
        const graph = document.getElementById("graph");
        const frame = graph.getBoundingClientRect();
        const isInside = ({ top, bottom }) => top >= frame.top && bottom <= frame.bottom;
        const names = [...graph.querySelectorAll("text")];
        return names
          .filter((it) => isInside(it.getBoundingClientRect()))
          .map((it) => it.textContent);
      });
      assert.deepEqual(new Set(seen), new Set(named), says);
      mostNames = Math.max(mostNames, seen.length);
    }
    assert.equal(mostNames, 3);
  },
);

// The new blockhouse needs column 1, so each of the three others must move one column on.
const staircase = "#oopp-poop-ppoo-oppp";
onPage(
  "a long hint shows the verdict and the next move",
  { hash: staircase, viewport: phone },
  async (page) => {
    await choose(page, "play");
    for (const at of [0, 1, 2]) await clickCell(page, at, at);
    await page.click("#hint");
    for (const [row, col] of [
      [2, 2],
      [2, 3],
      [1, 1],
      [1, 2],
      [0, 1],
    ])
      await clickCell(page, row, col);
    await shows(page, "#says", /^Not legal/);
    await shows(page, "li:not(.done)", /^Move the blockhouse at row 1, column 1/);
    const frame = await boxOf(page, "#message");
    const verdict = await boxOf(page, "#says");
    const next = await boxOf(page, "li:not(.done)");
    assert.equal(verdict.top, frame.top);
    assert.ok(next.top > verdict.bottom - 1 && next.bottom < frame.bottom + 1);
  },
);

// The hints and the steps, on every 3 × 3 board and on larger ones with pits. They are held against
// rules that are written again here, so that the tests do not trust the code they test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as firenet from "../site/wasm/firenet.js";

firenet.initSync({
  module: readFileSync(new URL("../site/wasm/firenet_bg.wasm", import.meta.url)),
});

const boards = Array.from({ length: 512 }, (_, walls) => {
  const cells = walls.toString(2).padStart(9, "0").replaceAll("0", ".").replaceAll("1", "X");
  return cells.match(/.../g);
});
boards.push(["..X..", ".*...", "X....", "..X.X", ".XXXX"], ["*..*", "*.X.", "..*.", "X.**"], ["*"]);
boards.push(firenet.generate("staircase", 12, 12, 1).trim().split("\n"));

const same = (a) => (b) => a.row === b.row && a.col === b.col;
const holds = ({ first, last }, { row, col }) =>
  first.row <= row && row <= last.row && first.col <= col && col <= last.col;

function cellsOf(rows, symbol) {
  const all = rows.flatMap((line, row) => [...line].map((_, col) => ({ row, col })));
  return all.filter(({ row, col }) => rows[row][col] === symbol);
}

function hit(rows, a, b) {
  const isBetween = (wall) =>
    holds({ first: a, last: b }, wall) || holds({ first: b, last: a }, wall);
  return (a.row === b.row || a.col === b.col) && !cellsOf(rows, "X").some(isBetween);
}

function isLegal(rows, placed) {
  const isSafe = (at, index) => !placed.slice(0, index).some((other) => hit(rows, at, other));
  return placed.every((at, index) => rows[at.row][at.col] === "." && isSafe(at, index));
}

function assertProof(rows, { blockhouses, outlinedRuns }) {
  assert.ok(isLegal(rows, blockhouses), `${rows}`);
  assert.equal(outlinedRuns.length, blockhouses.length, `${rows}`);
  for (const run of outlinedRuns) assert.ok(hit(rows, run.first, run.last), `${rows}`);
  for (const at of cellsOf(rows, "."))
    assert.ok(
      outlinedRuns.some((run) => holds(run, at)),
      `${rows}`,
    );
}

test("each move of a hint is legal, and the hints lead from a greedy placement to a proof", () => {
  let longest = 0;
  for (const rows of boards) {
    let placed = [];
    for (const at of cellsOf(rows, ".")) if (isLegal(rows, [...placed, at])) placed.push(at);
    let scene = firenet.play(rows.join(" "), placed, true);
    while (scene.moves.length > 0) {
      assert.match(firenet.play(rows.join(" "), placed, false).says, /^Legal, but not the largest/);
      const before = placed.length;
      for (const { from, to } of scene.moves) {
        placed = [...placed.filter((at) => !from || !same(from)(at)), to];
        assert.ok(isLegal(rows, placed), `${rows}`);
      }
      assert.equal(placed.length, before + 1);
      longest = Math.max(longest, scene.moves.length);
      scene = firenet.play(rows.join(" "), placed, true);
    }
    assertProof(rows, scene);
    assert.match(firenet.play(rows.join(" "), placed, false).says, /^Legal, and the largest/);
  }
  assert.ok(longest >= 3);
});

test("every step shows a legal placement, and the last a proof", () => {
  for (const rows of boards) {
    const isSmall = cellsOf(rows, ".").length <= 12;
    for (const engine of isSmall ? [firenet.matching, firenet.backtracking] : [firenet.matching]) {
      const { steps } = engine(rows.join(" "), 0);
      for (let step = 0; step < steps; step++) {
        const { blockhouses, says } = engine(rows.join(" "), step).scene;
        assert.ok(isLegal(rows, blockhouses) && says.endsWith("."), `${rows}: ${says}`);
        const claimed = says.match(/That makes (\d+)/)?.[1] ?? blockhouses.length;
        assert.equal(Number(claimed), blockhouses.length, `${rows}: ${says}`);
      }
      assertProof(rows, engine(rows.join(" "), steps - 1).scene);
    }
  }
});

test("a board that is copied in any format is pasted back as it was", () => {
  for (const format of firenet.formatNames()) {
    const { boards } = firenet.paste(firenet.asInput("..X .X. ...", format), format);
    assert.deepEqual(boards, [{ title: "Board 1 of 1", board: "..X\n.X.\n...\n" }]);
  }
});

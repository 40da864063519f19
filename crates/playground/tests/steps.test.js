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

test("each move of a hint is legal and is ticked off, and hints lead from a greedy placement to a proof", () => {
  let longest = 0;
  for (const rows of boards) {
    let placed = [];
    for (const at of cellsOf(rows, ".")) if (isLegal(rows, [...placed, at])) placed.push(at);
    let scene = firenet.play(rows.join(" "), placed, placed);
    while (scene.moves.length > 0) {
      assert.match(firenet.play(rows.join(" "), placed).says, /^Legal, but not the largest/);
      const hinted = placed;
      for (const [index, { from, to }] of scene.moves.entries()) {
        placed = [...placed.filter((at) => !from || !same(from)(at)), to];
        assert.ok(isLegal(rows, placed), `${rows}`);
        const { moves, checklist } = firenet.play(rows.join(" "), placed, hinted);
        assert.deepEqual(moves, scene.moves.slice(index + 1));
        assert.deepEqual(
          checklist.map((task) => task.isDone),
          scene.moves.map((_, other) => other <= index),
        );
      }
      assert.equal(placed.length, hinted.length + 1);
      longest = Math.max(longest, scene.moves.length);
      scene = firenet.play(rows.join(" "), placed, placed);
    }
    assertProof(rows, scene);
    assert.match(firenet.play(rows.join(" "), placed).says, /^Legal, and the largest/);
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

test("a board of any size that is copied in the usual format pastes back with none named", () => {
  const sides = [1, 2, 3, 4, 5, 30];
  const patterns = [".", "X", "*", ".X", "X..", ".*", "X*", "*X."];
  for (const rows of sides)
    for (const cols of sides)
      for (const pattern of patterns) {
        const cells = pattern.repeat(rows * cols).slice(0, rows * cols);
        const board = cells.replace(new RegExp(`.{${cols}}`, "g"), "$&\n");
        const pasted = firenet.paste(firenet.asInput(board, firenet.usualFormat(board)), "");
        assert.deepEqual(pasted.boards, [{ title: "Board 1 of 1", board }]);
      }
});

test("no message about pasted input speaks of the command line", () => {
  assert.match(firenet.paste("1\n.\n0\n1\nX\n0\n", "").report, /give them one at a time$/);
  assert.throws(() => firenet.paste("2\nO.\n.O\n0\n", "firenet"), /`X` is a wall$/);
});

test("a link's fault is named", () => {
  assert.equal(firenet.fromLink("oX-po"), ".X\n*.");
  for (const [link, fault] of [
    ["oo-ox", /row 2 has 'x'/],
    ["o%C3%A9", /row 1 has 'é'/],
    ["oo%", /row 1 has '%'/],
    ["oo%E2%80%8B", /row 1 has '\\u\{200b\}'/],
    ["oo-o", /row 2 has 1 cell, but row 1 has 2/],
    ["-", /it has no cell/],
    ["o".repeat(31), /a side here is at most 30/],
  ])
    assert.throws(() => firenet.fromLink(link), fault);
});

test("backtracking marks as many safe cells as it speaks of, and each is safe", () => {
  let marked = 0;
  for (const rows of boards.slice(0, 512)) {
    const { steps } = firenet.backtracking(rows.join(" "), 0);
    for (let step = 0; step < steps; step++) {
      const { blockhouses, says, safeCells } = firenet.backtracking(rows.join(" "), step).scene;
      assert.equal(safeCells.length, Number(says.match(/(\d+) safe cell/)?.[1] ?? 0));
      for (const at of safeCells) assert.ok(isLegal(rows, [...blockhouses, at]), `${rows}`);
      marked += safeCells.length;
    }
  }
  assert.ok(marked > 0);
});

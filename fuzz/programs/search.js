const words = require("fs").readFileSync(0, "utf8").split(/\s+/);
let n, city, best;

/** @param {number} row @param {number} col @returns {boolean} */
function isSafe(row, col) {
  for (let k = row - 1; k >= 0 && city[k][col] !== "X"; k--) if (city[k][col] === "O") return false;
  for (let k = col - 1; k >= 0 && city[row][k] !== "X"; k--) if (city[row][k] === "O") return false;
  return true;
}

/** @param {number} at @param {number} count */
function search(at, count) {
  best = Math.max(best, count);
  if (at === n * n) return;
  const row = Math.floor(at / n), col = at % n;
  if (city[row][col] === "." && isSafe(row, col)) {
    city[row][col] = "O";
    search(at + 1, count + 1);
    city[row][col] = ".";
  }
  search(at + 1, count);
}

for (let at = 0; (n = Number(words[at])) > 0; at += n + 1) {
  city = words.slice(at + 1, at + 1 + n).map((row) => [...row]);
  best = 0;
  search(0, 0);
  console.log(best);
}

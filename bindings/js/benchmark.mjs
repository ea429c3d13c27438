// Times the package in Node, and prints JSON with the nanoseconds per board for each call.
//
// In each round, every call runs in turn for the same CPU time, so that a change in the machine's
// speed affects all the calls alike. Each figure is the median over the rounds.

import assert from "node:assert/strict";
import { generate, minTiltsBatch, moveValues, solve, step, toText } from "marble-escape";

const BOARDS = 100_000;
const ROUNDS = 9;
const SLICE_MICROSECONDS = 200_000;

const cells = generate(10, 10, BOARDS, { seed: 13460 });
const grids = Array.from({ length: BOARDS }, (_, index) => ({
  cells: cells.subarray(100 * index, 100 * index + 100),
  rows: 10,
  columns: 10,
}));
const texts = grids.map((grid) => toText(grid));
const directions = Uint8Array.from(texts, () => 4 * Math.random());

const calls = {
  minTiltsBatch: () => minTiltsBatch(cells, 10, 10, { limit: 10 }),
  "minTiltsBatch, no limit": () => minTiltsBatch(cells, 10, 10),
  step: () => step(cells, 10, 10, directions).outcomes,
  "moveValues, no limit": () => moveValues(cells, 10, 10),
  "solve, one text": () => forEachBoard((index) => tilts(solve(texts[index], { limit: 10 }))),
  "solve, one grid": () => forEachBoard((index) => tilts(solve(grids[index], { limit: 10 }))),
  "step, one grid": () =>
    forEachBoard((index) => step(grids[index], directions[index]).outcomes[0]),
};
// Check that the calls agree with each other before timing them.
assert.deepEqual(calls["solve, one text"](), calls.minTiltsBatch());
assert.deepEqual(calls["solve, one grid"](), calls.minTiltsBatch());
assert.deepEqual(calls["step, one grid"](), Int32Array.from(calls.step()));
assert.deepEqual(
  calls["minTiltsBatch, no limit"]().map((tilts) => (tilts > 10 ? -1 : tilts)),
  calls.minTiltsBatch(),
);
const values = calls["moveValues, no limit"]();
assert(
  calls
    .step()
    .every((outcome, index) => (outcome === 1) === (values[4 * index + directions[index]] === 1)),
);

/** @param {(index: number) => number} call */
function forEachBoard(call) {
  const results = new Int32Array(BOARDS);
  for (let index = 0; index < BOARDS; index++) results[index] = call(index);
  return results;
}

/** @param {string | null} moves */
function tilts(moves) {
  return moves?.length ?? -1;
}

/**
 * Repeats `call` for one slice of CPU time, and returns the nanoseconds per board.
 *
 * @param {() => unknown} call
 */
function nanoseconds(call) {
  const start = process.cpuUsage();
  const spent = () => process.cpuUsage(start).user + process.cpuUsage(start).system;
  let passes = 0;
  for (; spent() < SLICE_MICROSECONDS; passes++) call();
  return Math.round((1000 * spent()) / (passes * BOARDS));
}

const rounds = Array.from({ length: ROUNDS }, () => Object.values(calls).map(nanoseconds));
const medians = Object.keys(calls).map((name, row) => {
  const sorted = rounds.map((times) => times[row]).sort((a, b) => a - b);
  return [name, { ns: sorted[ROUNDS >> 1] }];
});
console.log(JSON.stringify(Object.fromEntries(medians)));

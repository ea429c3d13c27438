import assert from "node:assert/strict";
import test from "node:test";
import * as me from "marble-escape";
import { bytes } from "./helpers.mjs";

const GOOD = "3 5\n#####\n#BOR#\n#####\n";
const ONE = bytes("######BOR######");

for (const [call, kind, message] of [
  [() => me.solve(GOOD.replace("O", "X")), me.BoardError, /^line 3, column 3: 'X'/],
  [() => me.solve(GOOD + GOOD), me.BoardError, /a second board/],
  [() => me.solve("\ud800"), me.BoardError, /no board/],
  [() => me.toGrid("#".repeat(17 << 20)), me.BoardError, /longer than 16 MiB/],
  [() => me.solve(), TypeError, /text must be a string, not undefined/],
  [() => me.solve(ONE), TypeError, /pass \{ cells, rows, columns \}/],
  [() => me.moveValues(me.generate(10, 10, 20_000)), TypeError, /pass \{ cells, rows, columns \}/],
  [() => me.step(ONE, 0), TypeError, /pass \{ cells, rows, columns \}/],
  [() => me.moveValues(""), me.BoardError, /no board/],
  [() => me.step(GOOD.replace("O", "X"), "L"), me.BoardError, /^board 0, line 3, column 3/],
  [() => me.step(`${GOOD}3 6 ###### #B.OR# ######`, "LL"), RangeError, /board 1 is 3x6/],
  [() => me.review(GOOD, [0, 4]), RangeError, /direction 1 must be 0 to 3.* not 4/],
  [() => me.review(GOOD, "LX"), RangeError, /'X' is not L, R, U or D/],
  [() => me.review(GOOD), TypeError, /moves must be a string/],
  [() => me.solve({ cells: ONE, rows: 5, columns: 3 }), me.BoardError, /^line 3, column 1: /],
  [() => me.solve({ cells: bytes(""), rows: 3, columns: 5 }), RangeError, /one grid, not 0/],
  [() => me.solve({ cells: ONE }), TypeError, /rows must be/],
  [() => me.solve(GOOD, 10), TypeError, /options must be an object/],
  [() => me.solve(GOOD, { limt: 1 }), TypeError, /"limt" is no option/],
  [() => me.solve(GOOD, { limit: "3" }), TypeError, /limit must be .* not String/],
  [() => me.solve(GOOD, { limit: -1 }), RangeError, /limit must be .* not -1/],
  [() => me.solve(GOOD, { limit: 1.5 }), RangeError, /not 1.5/],
  [() => me.solve(GOOD, { limit: NaN }), RangeError, /not NaN/],
  [() => me.minTiltsBatch([...ONE], 3, 5), TypeError, /Uint8Array, not Array/],
  [() => me.minTiltsBatch(Int32Array.from(ONE), 3, 5), TypeError, /not Int32Array/],
  [() => me.minTiltsBatch(ONE, 3, 4), RangeError, /15 cells are no whole number of 3x4/],
  [() => me.minTiltsBatch(ONE, 3), TypeError, /columns must be .* not undefined/],
  [() => me.minTiltsBatch(ONE, 2 ** 32 + 3, 5), RangeError, /rows must be/],
  [() => me.minTiltsBatch(ONE, 0, 5), RangeError, /size 0x5: .* at least 3/],
  [() => me.moveValues(ONE, 65538, 65538), RangeError, /more than 128 cells/],
  [() => me.step(ONE, 3, 5), TypeError, /directions must be a string, an array or a number/],
  [() => me.step(ONE, 3, 5, "X"), RangeError, /'X' is not L, R, U or D/],
  [() => me.step(ONE, 3, 5, "LD"), RangeError, /length 1, not 2/],
  [() => me.step(ONE, 3, 5, ["LD"]), TypeError, /or L, R, U or D, not String "LD"/],
  [() => me.step(ONE, 3, 5, [0, 1]), RangeError, /length 1, not 2/],
  [() => me.step(ONE, 3, 5, [256]), RangeError, /direction 0 must be 0 to 3.* not 256/],
  [() => me.step(ONE, 3, 5, [0.5]), RangeError, /not 0.5/],
  [() => me.step(ONE, 3, 5, ["1"]), TypeError, /not String/],
  [() => me.endCells(ONE, 3, 5, [4]), RangeError, /direction 0 must be 0 to 3.* not 4/],
  [() => me.generate(5, 5, 1, { walls: 101 }), RangeError, /walls must be from 0 to 100/],
  [() => me.generate(5, 5, 1, { holes: 0 }), RangeError, /holes must be 1 or more/],
  [() => me.generate(5, 5, 1e9), RangeError, /count must be/],
  [() => me.generate(5, 5, 1, { seed: 2 ** 53 }), RangeError, /seed must be/],
  [() => me.generate(5, 5, 1, { seed: -1n }), RangeError, /seed must be/],
  [() => me.generate(5, 5, 1, { tilts: [5, 4] }), RangeError, /most tilts must be .* from 5/],
  [() => me.generate(5, 5, 1, { tilts: [5] }), TypeError, /\[fewest, most\]/],
  [() => me.generate(5, 5, 1, { walls: 0.2 }), RangeError, /walls must be/],
  [() => me.generate(5, 5, 1, { unique: "no" }), TypeError, /unique must be true or false/],
  [() => me.generate(5, 5, 1, { tilts: 2, unsolvable: true }), RangeError, /neither/],
  [() => me.generate(5, 5, 1, { holes: 2 ** 32 - 1 }), me.GenerateError, /with 4294967295 holes/],
]) {
  test(`${call}`, () => {
    assert.throws(call, kind);
    assert.throws(call, { message });
    assert.equal(me.solve(GOOD), "L");
  });
}

test("an error has its kind", () => {
  for (const [cell, kind] of [
    ["X", "UnknownCell"],
    [".", "NoHole"],
    ["R", "SecondRed"],
    ["O.", "RowLength"],
  ]) {
    assert.throws(() => me.solve(GOOD.replace("O", cell)), { kind });
  }
});

test("the first bad board is named, and the results before it are kept", () => {
  const upwards =
    (call) =>
    (cells, ...size) =>
      call(cells, ...size, Array(cells.length / 100).fill(2));
  const tilts = [me.step, me.endCells].map(upwards);
  for (const index of [0, 1, 4096, 5000]) {
    const cells = me.generate(10, 10, 9000);
    for (const bad of [index, index + 1, 8500]) cells[100 * bad + 23] = 0xff;
    for (const call of [me.minTiltsBatch, me.moveValues, me.toText, ...tilts]) {
      assert.throws(() => call(cells, 10, 10), {
        name: "BoardError",
        message: new RegExp(`^board ${index}, line 3, column 4: `),
        ...{ index, line: 3, column: 4 },
        partial: call(cells.subarray(0, 100 * index), 10, 10),
      });
    }
  }
});

test("a text's first bad board is named, and the results before it are kept", () => {
  const before = GOOD.repeat(5000);
  const text = before + GOOD.replace("O", "X") + GOOD;
  for (const call of [me.minTiltsBatch, me.moveValues, me.toText]) {
    assert.throws(() => call(text), { index: 5000, line: 20_003, partial: call(before) });
  }
  for (const call of [me.step, me.endCells]) {
    const partial = call(before, "L".repeat(5000));
    assert.throws(() => call(text, "L".repeat(5002)), { index: 5000, partial });
  }
});

test("generate keeps what it found when it gives up", () => {
  const expected = { message: /gave up after 6 of 7/, partial: me.generate(3, 5, 6) };
  assert.throws(() => me.generate(3, 5, 7), expected);
});

test("many errors use up no stack in the module", () => {
  for (let round = 0; round < 30_000; round++) assert.throws(() => me.solve("#"), me.BoardError);
  assert.equal(me.solve(GOOD), "L");
});

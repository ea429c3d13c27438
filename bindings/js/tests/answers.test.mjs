import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { runInNewContext } from "node:vm";
import * as me from "marble-escape";
import { bytes, cargoRun, REPOSITORY } from "./helpers.mjs";

const naive = JSON.parse(cargoRun("--example", "naive-answers"));
const ofEachSize = {};
for (const board of naive["every size"]) {
  ofEachSize[[board.rows, board.columns]] ??= [];
  ofEachSize[[board.rows, board.columns]].push(board);
}
const batches = [naive["10x10"], ...Object.values(ofEachSize)].map((boards) => ({
  boards,
  grids: [bytes(boards.map(({ grid }) => grid).join("")), boards[0].rows, boards[0].columns],
}));

test("the back end is SIMD128", () => assert.equal(me.backend(), "simd128"));

for (const limit of [undefined, null, Infinity, 2 ** 32, 2 ** 32 + 1, 0, 3, 10]) {
  test(`counts and moves with the limit ${limit}`, () => {
    for (const { boards, grids } of batches) {
      const moves = boards.map(({ tilts, moves }) => (tilts > (limit ?? Infinity) ? null : moves));
      const tilts = boards.map(({ tilts }) => (tilts > (limit ?? Infinity) ? -1 : tilts));
      assert.deepEqual(me.minTiltsBatch(...grids, { limit }), Int32Array.from(tilts));
      assert.deepEqual(
        boards.map(({ text }) => me.solve(text, { limit })),
        moves,
      );
    }
  });
}

test("solve takes a grid, a file's bytes and a long text", () => {
  for (const { text, moves } of naive["every size"]) {
    const wide = Buffer.from(`\ufeff${text}`, "utf16le");
    const forms = [me.toGrid(text), Buffer.from(text), wide, Buffer.from(wide).swap16()];
    for (const form of [...forms, `${"구".repeat(3900)}\n${text}`])
      assert.equal(me.solve(form), moves);
  }
  assert.equal(me.solve(me.toGrid("4 6 ###### #.B.R# ##O### ######"), { limit: 1 }), null);
});

test("solve goes on when the module's memory has grown", () => {
  const { text, moves } = naive["10x10"][0];
  assert.equal(me.solve(text), moves);
  assert.equal(me.solve(`${"a note\n".repeat(3e6)}${text}`), moves);
  assert.equal(me.solve(text), moves);
});

test("a later call changes no earlier result, although all share the module's buffers", () => {
  const [first, second] = naive["10x10"].filter(({ moves }) => moves).map(({ text }) => text);
  const results = (text) => [
    me.toGrid(text),
    me.step(text, "L"),
    me.endCells(text, "D"),
    me.moveValues(text),
    me.minTiltsBatch(text),
    me.review(text, "LU"),
  ];
  const earlier = results(first);
  const copy = structuredClone(earlier);
  assert.notDeepEqual(results(second), copy);
  assert.deepEqual(earlier, copy);
});

test("a batch of several chunks gives what its boards give one by one", () => {
  for (const [rows, columns] of [
    [5, 5],
    [10, 10],
    [130, 3],
  ]) {
    const [count, length] = [4500, rows * columns];
    const cells = me.generate(rows, columns, count);
    const directions = Array.from({ length: count }, (_, index) => (index % 7) % 4);
    const stepped = me.step(cells, rows, columns, directions);
    const ends = me.endCells(cells, rows, columns, directions);
    directions.forEach((direction, index) => {
      const part = (array, length) => array.subarray(index * length, (index + 1) * length);
      const grid = { cells: part(cells, length), rows, columns };
      const outcomes = part(stepped.outcomes, 1);
      const expected = { cells: part(stepped.cells, length), rows, columns, outcomes };
      assert.deepEqual(me.step(grid, direction), expected);
      assert.deepEqual(me.endCells(grid, direction), part(ends, 4));
    });
  }
});

test("review", () => {
  for (const { text, player, review } of [...naive["10x10"], ...naive["every size"]]) {
    const [outcome, played, fewest, detour, deadEnd] = review;
    assert.deepEqual(me.review(text, player), { outcome, played, fewest, detour, deadEnd });
  }
});

/** Each function that takes grids, with its other arguments. */
const callsOnGrids = (directions) => [
  [me.minTiltsBatch],
  [me.minTiltsBatch, { limit: 3 }],
  [me.moveValues],
  [me.step, directions],
  [me.endCells, directions],
  [me.toText],
];

test("grids may be one object, such as a step's", () => {
  const { boards, grids } = batches[0];
  const stepped = me.step(...grids, Array(boards.length).fill(0));
  const up = Array(boards.length).fill(2);
  for (const [call, ...rest] of callsOnGrids(up)) {
    assert.deepEqual(call(stepped, ...rest), call(stepped.cells, 10, 10, ...rest));
  }
});

test("wherever grids are taken, so is a text or its bytes", () => {
  const { boards, grids } = batches[0];
  const ways = boards.map((_, index) => index % 4);
  const text = me.toText(...grids);
  for (const form of [text, Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    for (const [call, ...rest] of callsOnGrids(ways)) {
      assert.deepEqual(call(form, ...rest), call(...grids, ...rest));
    }
  }
});

test("a text may have boards of any sizes, among notes", () => {
  const boards = naive["every size"];
  const text = boards.map(({ text }) => `a note\n${text}`).join("");
  assert.deepEqual(me.moveValues(text), Int32Array.from(boards.flatMap(({ values }) => values)));
  assert.deepEqual(
    me.endCells(
      text,
      boards.map((_, index) => index % 4),
    ),
    Int32Array.from(boards.flatMap(({ steps }, index) => steps[index % 4].ends)),
  );
});

test("wherever directions or moves are taken, so are letters and numbers", () => {
  const text = "4 6 ###### #.B.R# ##O### ######\n";
  for (const ways of ["RLD", "r, l, d", ["R", "l", "D"], [1, "L", 3], Uint8Array.of(1, 0, 3)]) {
    assert.deepEqual(me.review(text, ways), me.review(text, "RLD"));
    assert.deepEqual(me.step(text.repeat(3), ways), me.step(text.repeat(3), [1, 0, 3]));
    assert.deepEqual([...me.endCells(text.repeat(3), ways)], [1, 4, 1, 3, 1, 2, 1, 1, 1, 4, 2, 2]);
  }
  for (const board of [text, Buffer.from(text), me.toGrid(text)]) {
    assert.deepEqual([...me.step(board, 3).outcomes], [-1]);
    assert.equal(me.review(board, 3).outcome, -1);
  }
});

test("move values, steps and end cells", () => {
  for (const { boards, grids } of batches) {
    assert.deepEqual(
      me.moveValues(...grids),
      Int32Array.from(boards.flatMap(({ values }) => values)),
    );
    const before = grids[0].slice();
    for (let turn = 0; turn < 4; turn++) {
      const directions = boards.map((_, index) => (turn + (index % 7)) % 4);
      const steps = boards.map(({ steps }, index) => steps[directions[index]]);
      assert.deepEqual(me.step(...grids, directions), {
        cells: bytes(steps.map(({ grid }) => grid).join("")),
        rows: grids[1],
        columns: grids[2],
        outcomes: Int8Array.from(steps, ({ outcome }) => outcome),
      });
      assert.deepEqual(
        me.endCells(...grids, directions),
        Int32Array.from(steps.flatMap(({ ends }) => ends)),
      );
    }
    assert.deepEqual(grids[0], before);
  }
});

test("text to grids and back", () => {
  for (const { boards, grids } of batches) {
    const { text, grid, rows, columns } = boards[0];
    assert.equal(me.toText(...grids), boards.map(({ text }) => text).join(""));
    for (const form of [
      text,
      `\ufeff구슬 탈출\r\n${text.replaceAll("\n", "\r\n").toLowerCase()}`,
    ]) {
      assert.deepEqual(me.toGrid(form), { cells: bytes(grid), rows, columns });
    }
  }
});

test("a batch may be empty, a view, a Buffer, or from another realm", () => {
  const grid = "######BOR######";
  const foreign = runInNewContext("Uint8Array").from(bytes(grid));
  for (const cells of [bytes(`??${grid}?`).subarray(2, -1), Buffer.from(grid), foreign]) {
    assert.deepEqual([...me.minTiltsBatch(cells, 3, 5)], [1]);
  }
  assert.deepEqual(me.minTiltsBatch(bytes(""), 3, 5), new Int32Array());
});

test("generate gives the boards of the program", () => {
  for (const [count, options, flags] of [
    [5000, undefined, "--seed 0"],
    [200, { seed: 2n ** 64n - 1n, tilts: 6 }, `--seed ${2n ** 64n - 1n} --tilts 6`],
    [200, { seed: 2 ** 40, tilts: [4, 9], unique: true }, `--seed ${2 ** 40} --tilts 4-9 --unique`],
    [200, { tilts: [9, Infinity] }, "--seed 0 --tilts 9-"],
    [200, { unsolvable: true, walls: 30, holes: 2 }, "--seed 0 --unsolvable --walls 30 --holes 2"],
  ]) {
    for (const [rows, columns] of [
      [8, 9],
      [11, 13],
    ]) {
      const words = `generate --size ${rows}x${columns} --count ${count} ${flags}`.split(" ");
      assert.equal(
        me.toText(me.generate(rows, columns, count, options), rows, columns),
        cargoRun("--", ...words),
      );
    }
  }
});

for (const page of ["bindings/js/README.md", "docs/linking/javascript.md"]) {
  test(`the example in ${page} prints what it says`, async (context) => {
    const [, example] = readFileSync(`${REPOSITORY}/${page}`, "utf8").match(/```js\n(.*?)```/s);
    const source = example.replace(
      '"marble-escape"',
      JSON.stringify(import.meta.resolve("marble-escape")),
    );
    const { mock } = context.mock.method(console, "log", () => {});
    await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const shown = Array.from(example.matchAll(/console\.log.*\/\/ (.*)/g), ([, shown]) => shown);
    assert.notEqual(shown.length, 0);
    assert.deepEqual(
      mock.calls.map((call) => call.arguments.join(" ")),
      shown,
    );
  });
}

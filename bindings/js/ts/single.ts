// The calls for one board. The board's text or grid is written straight into a buffer in the
// WebAssembly module's memory, and the result is read from that memory too. `src/single.rs` is the
// Rust side.

import * as check from "./arguments.js";
import { checkedGridCount, type Grid, isGrid } from "./batch.js";
import { liveView } from "./instance.js";
import { SingleBoard } from "./module.js";

/** One board: its text, the bytes of its text, or its grid. */
export type Board = string | Uint8Array | Grid;

/** A string of this length fits the buffer, even if each UTF-16 unit takes three bytes in UTF-8. */
const MAX_BUFFERED_TEXT_LEN = 4096;

const encoder = new TextEncoder();
const single = SingleBoard.create();
// Each of these is a function that returns a view. It must be called again after any call into the
// module, because a view becomes empty when the module's memory grows.
const bytes = liveView((memory) => new Uint8Array(memory, single.bytes_address()));
const numbers = liveView((memory) => new Int32Array(memory, single.numbers_address()));

/** The letters of a shortest solution, or `null` if the board cannot be won within the limit. */
export function solve(board: Board, limit: number): string | null {
  read(board);
  const tilts = single.solve(limit);
  const letters = bytes();
  let moves = "";
  for (let index = 0; index < tilts; index++) moves += String.fromCharCode(letters[index]);
  // The module returns 0 tilts for no win.
  return moves || null;
}

/**
 * Returns a view of the module's memory that starts with the five numbers of the review, in the
 * order of the fields of `Review`. The next review overwrites the numbers.
 */
export function review(board: Board, moves: Uint8Array): Int32Array {
  read(board);
  single.review(moves);
  return numbers();
}

export function toGrid(text: string | Uint8Array): Grid {
  readText(text);
  const [length, columns] = [single.write_grid(), single.columns()];
  return { cells: bytes().slice(0, length), rows: length / columns, columns };
}

/** Loads a board into the module for the next call on `single`. Throws if the board is invalid. */
function read(board: Board): void {
  if (isGrid(board)) readGrid(board);
  else readText(board);
}

function readGrid({ cells, rows, columns }: Grid): void {
  const count = checkedGridCount(cells, rows, columns);
  if (count !== 1) throw new RangeError(`cells must hold one grid, not ${count}`);
  bytes().set(cells);
  if (!single.read_buffered_grid(rows, columns)) throw single.error();
}

function readText(given: string | Uint8Array): void {
  const text = check.text(given);
  const isValid =
    text.length <= MAX_BUFFERED_TEXT_LEN
      ? single.read_buffered_text(encoder.encodeInto(text, bytes()).written)
      : single.read_long_text(text);
  if (!isValid) throw single.error();
}

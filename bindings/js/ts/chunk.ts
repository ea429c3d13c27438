// The buffers in the WebAssembly module's memory through which a batch passes, one chunk of grids
// at a time. The module never holds a whole batch, because its memory can grow but never shrink.
// `src/chunk.rs` is the Rust side of these buffers.
//
// The `put…` functions copy a range of the caller's array to the start of a buffer. The `take…`
// functions copy from the start of a buffer to a range of the caller's array.

import { liveView } from "./instance.js";
import { Chunk } from "./module.js";

/**
 * The most grids in a chunk: enough to fill the batch kernel's vectors, but few enough for the
 * CPU's cache.
 */
export const CHUNK_LEN = 2048;
/** The most cells in a chunk. Grids of over 64 cells reach this limit before `CHUNK_LEN`. */
export const CHUNK_CELLS = 128 * 1024;

export const chunk = Chunk.create(CHUNK_LEN, CHUNK_CELLS);

// Each of these is a function that returns a view. The view is given no length, so it reaches from
// its buffer's start to the end of the module's memory.
const cells = liveView((memory) => new Uint8Array(memory, chunk.cells_address()));
const directions = liveView((memory) => new Uint8Array(memory, chunk.directions_address()));
const numbers = liveView((memory) => new Int32Array(memory, chunk.numbers_address()));

export function putCells(source: Uint8Array, start: number, length: number): void {
  cells().set(subarrayOrWhole(source, start, length));
}

export function putDirections(source: Uint8Array, start: number, length: number): void {
  directions().set(subarrayOrWhole(source, start, length));
}

export function takeCells(target: Uint8Array, start: number, length: number): void {
  target.set(cells().subarray(0, length), start);
}

export function takeNumbers(target: Int8Array | Int32Array, start: number, length: number): void {
  // For a few numbers, a loop is quicker than making the view that `set` would need.
  const source = numbers();
  for (let index = 0; index < length; index++) target[start + index] = source[index];
}

/**
 * Returns `length` elements of an array from `start` on, or the array itself if that is all of it.
 * V8 stores a short typed array inside its object, and `subarray` first moves the elements to a
 * buffer of their own, which takes longer than solving a board.
 */
export function subarrayOrWhole<T extends Uint8Array | Int8Array | Int32Array>(
  array: T,
  start: number,
  length: number,
): T {
  return length === array.length ? array : (array.subarray(start, start + length) as T);
}

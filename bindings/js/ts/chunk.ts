// The buffers in the module's memory through which a batch passes, one chunk of grids at a time. That
// memory can grow but never shrink, so it must not hold a whole batch. `src/chunk.rs` is the other side.

import { liveView } from "./instance.js";
import { Chunk } from "./module.js";

/** A chunk is long enough to fill the batch kernel's vectors, and small enough for the CPU's cache. */
export const CHUNK_LEN = 2048;
export const CHUNK_CELLS = 128 * 1024;

export const chunk = Chunk.create(CHUNK_LEN, CHUNK_CELLS);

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
 * A part of an array. V8 keeps a short array inside its object, and `subarray` first moves it to a
 * buffer of its own, which takes longer than a search. So a whole array is returned as it is.
 */
export function subarrayOrWhole<T extends Uint8Array | Int8Array | Int32Array>(
  array: T,
  start: number,
  length: number,
): T {
  return length === array.length ? array : (array.subarray(start, start + length) as T);
}

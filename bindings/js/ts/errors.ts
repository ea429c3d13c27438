// The package's error classes. Both carry partial results, so that a long call's work is not lost.
// The WebAssembly module constructs `BoardError` too, in `src/error.rs`.

/** Thrown when a board is not valid. In a batch, the error is for the first invalid board. */
export class BoardError extends Error {
  override readonly name = "BoardError";
  /** The cause, as the Rust library names it: `"UnknownCell"`, `"NoHole"` and so on. */
  readonly kind: string;
  /** The line of the error, counted from 1. For a grid, this is the row. */
  readonly line: number;
  /** The column of the error, counted from 1. */
  readonly column: number;
  /** The board's index in its batch, from 0. `undefined` if the function takes a single board. */
  readonly index: number | undefined;
  /** The result that the call would have returned for the boards before the invalid board. */
  partial: unknown;

  constructor(kind: string, reason: string, line: number, column: number, index?: number) {
    const board = index === undefined ? "" : `board ${index}, `;
    super(`${board}line ${line}, column ${column}: ${reason}`);
    this.kind = kind;
    this.line = line;
    this.column = column;
    this.index = index;
  }
}

/** Thrown when `generate` gives up. There may be no more boards with the requested options. */
export class GenerateError extends Error {
  override readonly name = "GenerateError";
  /** The grids that `generate` found before it gave up. */
  readonly partial: Uint8Array;

  constructor(message: string, partial: Uint8Array) {
    super(message);
    this.partial = partial;
  }
}

/** A board is not valid. */
export class BoardError extends Error {
  override readonly name = "BoardError";
  /** The cause, as the Rust library names it: `"UnknownCell"`, `"NoHole"` and so on. */
  readonly kind: string;
  /** The line, from 1. In a grid it is the row. */
  readonly line: number;
  /** The column, from 1. */
  readonly column: number;
  /** The board's place in its batch, from 0. */
  readonly index: number | undefined;
  /** What the call gives for the boards of the batch before this one. */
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

/** `generate` gave up: there may be no further such board. */
export class GenerateError extends Error {
  override readonly name = "GenerateError";
  /** The grids that it found. */
  readonly partial: Uint8Array;

  constructor(message: string, partial: Uint8Array) {
    super(message);
    this.partial = partial;
  }
}

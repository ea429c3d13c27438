// Checks the arguments of the public functions. Without these checks, WebAssembly would silently
// convert any value to a 32-bit number.

import { from_letters, is_size, size_error } from "./module.js";

export const MAX_U32 = 2 ** 32 - 1;

/** The error for a bad argument: a `RangeError` if the value is a number, or else a `TypeError`. */
export function argumentError(name: string, wanted: string, value: unknown): Error {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  const given = isNumber || value === null || value === undefined ? value : typeTag(value);
  return new (isNumber ? RangeError : TypeError)(`${name} must be ${wanted}, not ${given}`);
}

/**
 * The name of a value's built-in type, such as `"Uint8Array"`. Unlike `instanceof`, this recognises
 * an array that comes from another frame, or from a test runner's sandbox.
 */
export function typeTag(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function integer(name: string, value: unknown, least: number, most = MAX_U32): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw argumentError(name, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

/**
 * Checks an upper bound on the tilts. A missing bound, or a bound too large for 32 bits, becomes
 * `MAX_U32`. That is the same as no bound, because no solution is so long.
 */
export function tiltLimit(name: string, value: unknown, least: number): number {
  const isUnlimited =
    value === undefined || value === null || (typeof value === "number" && value > MAX_U32);
  return isUnlimited ? MAX_U32 : integer(name, value, least);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw argumentError(name, "true or false", value);
  return value;
}

export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || typeTag(value) === "Uint8Array";
}

const CELLS = new TextEncoder().encode("#.ORB");
const UTF_8 = new TextDecoder();
/** A file's encoding by its first two bytes, with the first byte as the high one. */
const BYTE_ORDER_MARKS = new Map([
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

/**
 * Returns a string as it is, and decodes a file's bytes. The bytes are UTF-8, unless they start
 * with a UTF-16 byte order mark.
 */
export function text(value: unknown): string {
  if (typeof value === "string") return value;
  if (!isBytes(value)) throw argumentError("text", "a string", value);
  if (value.length > 0 && value.every((byte) => CELLS.includes(byte))) {
    throw new TypeError("these bytes are bare cells, with no size: pass { cells, rows, columns }");
  }
  const encoding = BYTE_ORDER_MARKS.get((value[0] << 8) | value[1]);
  return (encoding ? new TextDecoder(encoding) : UTF_8).decode(value);
}

/** Letters such as `"LD"`, an array of letters or of numbers from 0 to 3, or one such number. */
export type Directions = string | number | ArrayLike<string | number>;

/** Converts directions in any form to numbers from 0 to 3. Messages call the argument `name`. */
export function directions(name: string, given: Directions): Uint8Array {
  // A single letter counts as one item, which saves copying a string into the module.
  if (typeof given === "string" && !LETTERS.includes(given)) return from_letters(given);
  const items = typeof given === "number" || typeof given === "string" ? [given] : given;
  if (typeof items !== "object" || typeof items?.length !== "number") {
    throw argumentError(name, "a string, an array or a number", items);
  }
  const numbers = new Uint8Array(items.length);
  for (let index = 0; index < numbers.length; index++) {
    const item = items[index];
    // `item & 3` equals `item` only for the whole numbers from 0 to 3.
    numbers[index] =
      typeof item === "number" && (item & 3) === item ? item : letterToDirection(index, item);
  }
  return numbers;
}

/** A letter's index modulo 4 is its direction, for upper and lower case alike. */
const LETTERS: unknown[] = [..."LRUDlrud"];

function letterToDirection(index: number, item: unknown): number {
  const position = LETTERS.indexOf(item);
  if (position >= 0) return position % 4;
  const error = argumentError(`direction ${index}`, "0 to 3, or L, R, U or D", item);
  if (typeof item === "string") error.message += ` ${JSON.stringify(item.slice(0, 40))}`;
  throw error;
}

/**
 * Checks that `given` is an object with only `known` keys. Without this check, a misspelt option
 * would be silently ignored.
 */
export function options<T extends object>(given: T, known: (keyof T & string)[]): T {
  // The `constructor` test is the quick way for a plain object. `typeTag` is slower, and lets other
  // objects through, such as one from another frame.
  if (given?.constructor !== Object && typeTag(given) !== "Object") {
    throw new TypeError(`the options must be an object, such as { ${known[0]}: 10 }`);
  }
  for (const key of Object.keys(given)) {
    if (!(known as string[]).includes(key)) {
      throw new TypeError(`${JSON.stringify(key)} is no option (${known.join(", ")})`);
    }
  }
  return given;
}

/** Returns the number of cells in one grid. Throws if no board can have this size. */
export function gridLen(rows: number, columns: number): number {
  if (!is_size(integer("rows", rows, 0), integer("columns", columns, 0))) {
    throw new RangeError(`size ${rows}x${columns}: ${size_error(rows, columns)}`);
  }
  return rows * columns;
}

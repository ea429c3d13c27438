// Checks for arguments. WebAssembly would turn any value into a number of 32 bits without a word.

import { size_fault } from "./module.js";

export const MOST_U32 = 2 ** 32 - 1;

export function wrong(name: string, wanted: string, value: unknown): Error {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  const given = isNumber || value === null || value === undefined ? value : kindOf(value);
  return new (isNumber ? RangeError : TypeError)(`${name} must be ${wanted}, not ${given}`);
}

/** Unlike `instanceof`, this knows an array from another frame, or from a test runner's sandbox. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function whole(name: string, value: unknown, least: number, most = MOST_U32): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw wrong(name, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

/** A number of tilts with no upper bound. No solution is as long as one that does not fit. */
export function atMost(name: string, value: unknown, least: number): number {
  const isEndless =
    value === undefined || value === null || (typeof value === "number" && value > MOST_U32);
  return isEndless ? MOST_U32 : whole(name, value, least);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(name, "true or false", value);
  return value;
}

export function string(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrong(name, "a string", value);
  return value;
}

/** A string, or a file's bytes: UTF-8, or the UTF-16 that their byte order mark announces. */
export function text(value: unknown): string {
  if (kindOf(value) !== "Uint8Array") return string("text", value);
  const bytes = value as Uint8Array;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** Refuses a misspelt option too, which would else change nothing. */
export function options<T extends object>(given: T, known: (keyof T & string)[]): T {
  if (given?.constructor !== Object && kindOf(given) !== "Object") {
    throw new TypeError(`the options must be an object, such as { ${known[0]}: 10 }`);
  }
  for (const key of Object.keys(given)) {
    if (!(known as string[]).includes(key)) {
      throw new TypeError(`${JSON.stringify(key)} is no option (${known.join(", ")})`);
    }
  }
  return given;
}

/** The cells of one grid. */
export function size(rows: number, columns: number): number {
  const fault = size_fault(whole("rows", rows, 0), whole("columns", columns, 0));
  if (fault) throw new RangeError(`size ${rows}x${columns}: ${fault}`);
  return rows * columns;
}

// One board's text goes straight into the module's memory, and its moves come back in its place.

import { Mailbox } from "./module.js";

/** At three bytes each, they fit the mailbox. */
const MOST_CHARACTERS = 4096;

const encoder = new TextEncoder();
let mailbox: Mailbox;
let memory: WebAssembly.Memory;
let view = new Uint8Array();

export function openMailbox(moduleMemory: WebAssembly.Memory): void {
  [mailbox, memory] = [Mailbox.create(), moduleMemory];
}

/** The moves, or `null` for no win. `undefined` stands for a text that is too long or no board. */
export function solveText(text: string, limit: number): string | null | undefined {
  if (text.length > MOST_CHARACTERS) return undefined;
  const tilts = mailbox.solve(encoder.encodeInto(text, bytes()).written, limit);
  if (tilts < 0) return undefined;
  let moves = "";
  for (let index = 0; index < tilts; index++) moves += String.fromCharCode(bytes()[index]);
  return moves || null;
}

/** A view is empty once the memory has grown. */
function bytes(): Uint8Array {
  if (view.length === 0) view = new Uint8Array(memory.buffer, mailbox.address());
  return view;
}

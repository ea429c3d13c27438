// The box in which a board is pasted and corrected.

import { BoardError, toGrid } from "marble-escape";

/** The errors whose place is one wrong character. At any other, something is missing or extra. */
const WRONG_CHARACTER = ["UnknownCell", "OpenBorder", "SecondRed", "SecondBlue"];
/** Of a monospace font, by its size. */
const LETTER_WIDTH = 0.6;

export const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const fault = /** @type {HTMLElement} */ (document.getElementById("fault"));
/** What the page last put into the box. Anything else in it is the user's. */
let offered = "";

/** Leaves the user's own text alone. @param {string} text */
export function offer(text) {
  if (box.value !== offered && box.value !== "") return;
  [box.value, offered, fault.textContent] = [text, text, ""];
}

/** The board in the box. If there is none, this shows why and where. */
export function read() {
  const found = parse(box.value);
  fault.textContent = found instanceof BoardError ? found.message : "";
  if (!(found instanceof BoardError)) return found;
  pointAt(found);
  return null;
}

/** @param {string} text */
function parse(text) {
  try {
    return toGrid(text);
  } catch (error) {
    if (error instanceof BoardError) return error;
    throw error;
  }
}

/** @param {BoardError} error whose column counts characters, not UTF-16 units */
function pointAt({ kind, line, column }) {
  const lines = box.value.split(/(?<=\n)/);
  const characters = [...(lines[line - 1] ?? "")];
  const left = characters.slice(0, column - 1).join("");
  const start = lines.slice(0, line - 1).join("").length + left.length;
  const wrong = WRONG_CHARACTER.includes(kind) ? (characters[column - 1] ?? "") : "";
  box.setSelectionRange(start, start + wrong.length);
  box.focus();
  fault.scrollIntoView({ block: "nearest" });

  // A browser does not scroll to a selection that a script has made.
  const { fontSize, lineHeight } = getComputedStyle(box);
  const x = left.length * LETTER_WIDTH * parseFloat(fontSize);
  box.scrollTo(x - box.clientWidth / 2, line * parseFloat(lineHeight) - box.clientHeight / 2);
}

// Selecting the text, and not replacing it, lets the browser undo the paste.
box.addEventListener("paste", ({ clipboardData }) => {
  const pasted = clipboardData?.getData("text") ?? "";
  const isUntouched = box.value === offered && box.selectionStart === box.selectionEnd;
  const isPieceOfRow = /^[#.ORB]*$/i.test(pasted.trim());
  if ((isUntouched && !isPieceOfRow) || !(parse(pasted) instanceof BoardError)) box.select();
});

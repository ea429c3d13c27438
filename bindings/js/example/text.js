// The box in which a board is pasted and corrected.

import { BoardError, toGrid } from "marble-escape";

/** The errors whose place is one wrong character. At any other, something is missing or extra. */
const WRONG_CHARACTER = ["UnknownCell", "OpenBorder", "SecondRed", "SecondBlue"];
const CELL = /[#.ORB0]/i;
/** Of a monospace font, by its size. */
const LETTER_WIDTH = 0.6;

export const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const errorMessage = /** @type {HTMLElement} */ (document.getElementById("fault"));

/** The board in the box. If there is none, this shows why and where. */
export function read() {
  errorMessage.textContent = "";
  try {
    return toGrid(box.value);
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    errorMessage.textContent = error.message;
    selectError(error);
    return null;
  }
}

/** @param {BoardError} error whose column counts characters, not UTF-16 units */
function selectError({ kind, line, column }) {
  const lines = box.value.split(/(?<=\n)/);
  const characters = [...(lines[line - 1] ?? "")];
  let left = characters.slice(0, column - 1).join("");
  // A short row's error is at its end. If it has its last wall, the missing cell goes before that.
  const isAtEndOfRow = kind === "RowLength" && !CELL.test(characters[column - 1] ?? "");
  if (isAtEndOfRow) left = left.replace(/#$/, "");
  const start = lines.slice(0, line - 1).join("").length + left.length;
  const wrong = WRONG_CHARACTER.includes(kind) ? (characters[column - 1] ?? "") : "";
  box.setSelectionRange(start, start + wrong.length);
  box.focus();
  errorMessage.scrollIntoView({ block: "nearest" });

  // A browser does not scroll to a selection that a script has made.
  const { fontSize, lineHeight } = getComputedStyle(box);
  const x = left.length * LETTER_WIDTH * parseFloat(fontSize);
  box.scrollTo(x - box.clientWidth / 2, line * parseFloat(lineHeight) - box.clientHeight / 2);
}

box.addEventListener("input", () => {
  errorMessage.textContent = "";
});

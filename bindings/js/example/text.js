// The text box in which the player pastes a board. If the board is invalid, the page shows the
// error and moves the cursor there, so that the player can correct the text.

import { BoardError, toGrid } from "marble-escape";

/**
 * The kinds of error that point at one wrong character, which is then selected. For any other kind,
 * something is missing or extra, so only the cursor is moved.
 */
const WRONG_CHARACTER = ["UnknownCell", "OpenBorder", "SecondRed", "SecondBlue"];
const CELL = /[#.ORB0]/i;
/** The width of a character in a monospace font, as a fraction of the font size. */
const LETTER_WIDTH = 0.6;

export const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const errorMessage = /** @type {HTMLElement} */ (document.getElementById("fault"));

/**
 * Returns the board in the text box. If the text is invalid, shows the error and returns `null`.
 */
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

/**
 * Moves the text box's selection to an error, and scrolls there.
 *
 * @param {BoardError} error whose column counts characters, not UTF-16 units
 */
function selectError({ kind, line, column }) {
  const lines = box.value.split(/(?<=\n)/);
  const characters = [...(lines[line - 1] ?? "")];
  let left = characters.slice(0, column - 1).join("");
  // The error for a short row points at the row's end. If the row ends in a wall, the missing cell
  // belongs before that wall, so the cursor goes there.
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

// Draws the example page's board, and animates its marbles. Each cell and each marble is a `div`.

import { toText } from "marble-escape";

/** @import { Grid } from "marble-escape" */

/** @type {Record<string, string>} */
const CLASSES = { "#": "wall", O: "hole" };
const CELL_MS = 60;
const LONGEST_ROLL_MS = 400;
const FALL_MS = 200;

const frame = /** @type {HTMLElement} */ (document.getElementById("frame"));
const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const [red, blue] = [createMarble("red", "R"), createMarble("blue", "B")];

/** @param {string} className @param {string} textContent */
function createDiv(className, textContent = "") {
  return Object.assign(document.createElement("div"), { className, textContent });
}

/** @param {string} colour @param {string} symbol */
function createMarble(colour, symbol) {
  return { element: createDiv(colour, symbol), symbol, row: 0, column: 0 };
}

/** @param {Grid} grid */
export function draw(grid) {
  const { cells, rows, columns } = grid;
  const symbols = String.fromCharCode(...cells);
  board.style.cssText = `--rows: ${rows}; --columns: ${columns}`;
  board.ariaLabel = toText(grid);
  const ground = Array.from(symbols, (symbol) => createDiv(CLASSES[symbol] ?? "floor"));
  board.replaceChildren(...ground, blue.element, red.element);
  for (const marble of [red, blue]) {
    const index = symbols.indexOf(marble.symbol);
    moveMarble(marble, Math.floor(index / columns), index % columns);
  }
  scrollToMarble(red);
}

/**
 * Animates a tilt, and returns `[redFell, blueFell]`.
 *
 * @param {Grid} grid the result of `step`
 * @param {Int32Array} ends the result of `endCells` for the same tilt
 */
export function roll(grid, ends) {
  const { cells, columns } = grid;
  const rolls = [red, blue].map((marble, index) => {
    const [row, column] = ends.subarray(2 * index);
    const distance = Math.abs(row - marble.row) + Math.abs(column - marble.column);
    const falls = String.fromCharCode(cells[row * columns + column]) === "O";
    return { marble, row, column, distance, falls };
  });
  // Both marbles roll at the same speed, so that neither passes through the other.
  const cellMs = Math.min(CELL_MS, ...rolls.map(({ distance }) => LONGEST_ROLL_MS / distance));
  for (const { marble, row, column, distance, falls } of rolls) {
    const { element } = marble;
    const [translate, duration] = [element.style.translate, distance * cellMs];
    moveMarble(marble, row, column, falls);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
    element.animate({ translate, offset: 0 }, duration);
    if (!falls) continue;
    const fall = { delay: duration, duration: FALL_MS };
    element.animate({ scale: 1, offset: 0 }, { ...fall, fill: "backwards" });
  }
  const fell = rolls.map(({ falls }) => falls);
  board.ariaLabel = fell.includes(true) ? "The game is over." : toText(grid);
  scrollToMarble(fell[1] ? blue : red);
  return fell;
}

export function bringIntoView() {
  frame.scrollIntoView({ block: "nearest" });
}

/**
 * Puts a marble on a cell at once, and cancels its animations.
 *
 * @param {typeof red} marble
 * @param {number} row
 * @param {number} column
 */
function moveMarble(marble, row, column, hasFallen = false) {
  Object.assign(marble, { row, column });
  for (const animation of marble.element.getAnimations()) animation.cancel();
  marble.element.style.translate = `${100 * column}% ${100 * row}%`;
  marble.element.classList.toggle("fallen", hasFallen);
}

/**
 * Centres a marble in the frame, if the board is larger than the frame.
 *
 * @param {typeof red} marble
 */
function scrollToMarble({ element, row, column }) {
  const cell = element.offsetWidth;
  frame.scrollTo(
    (column + 0.5) * cell - frame.clientWidth / 2,
    (row + 0.5) * cell - frame.clientHeight / 2,
  );
}

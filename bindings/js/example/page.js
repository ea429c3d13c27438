// The example page: a game that uses the package to generate boards, tilt them and give hints. This
// file holds the game's state, and handles the buttons and keys.

import * as me from "marble-escape";
import { bringIntoView, draw, roll } from "./board.js";
import * as text from "./text.js";

const DIRECTIONS = ["left", "right", "up", "down"];
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const BETWEEN_TILTS_MS = 700;
const DOUBLE_TAP_MS = 500;

/** @type {{ start: me.Grid, now: me.Grid, tilts: number, isOver: boolean }} */
let game;
let playbackTimer = 0;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} count */
const formatTilts = (count) => (count === 1 ? "1 tilt" : `${count} tilts`);

/** @param {string} status */
function showStatus(status) {
  element("status").textContent = status;
}

function noWinMessage() {
  return me.solve(game.start) ? "No win is left: press Restart." : "This board cannot be won.";
}

/** @param {me.Grid} grid */
function start(grid) {
  game = { start: grid, now: grid, tilts: 0, isOver: false };
  draw(grid);
  const moves = me.solve(grid);
  showStatus(moves ? `This board can be won in ${formatTilts(moves.length)}.` : noWinMessage());
}

function startNew() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const cells = me.generate(8, 8, 1, { seed, tilts: [4, 9] });
  start({ cells, rows: 8, columns: 8 });
}

function startPasted() {
  const grid = text.read();
  if (!grid) return;
  start(grid);
  // If the button kept the focus, Space would press it and restart the game.
  element("frame").focus({ preventScroll: true });
  showGame();
}

/** Scrolls the status line and the board into view. */
function showGame() {
  const before = window.scrollY;
  element("status").scrollIntoView({ block: "nearest" });
  bringIntoView();
  if (window.scrollY !== before) ignoreSecondTap();
}

/**
 * Ignores taps for a moment after the page has scrolled. Otherwise the second tap of a double tap
 * would press whatever has just scrolled under the finger.
 */
function ignoreSecondTap() {
  document.body.style.pointerEvents = "none";
  setTimeout(() => document.body.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** @param {number} direction */
function tilt(direction) {
  if (game.isOver) return;
  const now = me.step(game.now, direction);
  const [redFell, blueFell] = roll(now, me.endCells(game.now, direction));
  game = { ...game, now, tilts: game.tilts + 1, isOver: redFell || blueFell };
  let news = "";
  if (blueFell) news = `${redFell ? "Both marbles" : "Blue"} fell: you lose. Press Restart.`;
  else if (redFell) news = `Red fell: won in ${formatTilts(game.tilts)}!`;
  else if (!me.solve(now)) news = noWinMessage();
  showStatus(`Tilt ${game.tilts}, ${DIRECTIONS[direction]}. ${news}`);
}

function hint() {
  const values = me.moveValues(game.now);
  const fewest = Math.min(...values.filter((value) => value > 0));
  if (game.isOver) showStatus("This game is over. Restart, or take a new board.");
  else if (fewest === Infinity) showStatus(noWinMessage());
  else showStatus(`Tilt ${DIRECTIONS[values.indexOf(fewest)]}: ${formatTilts(fewest)} to go.`);
}

/**
 * Plays a shortest solution from the current board. Restarts the game first if it is over or can no
 * longer be won.
 */
function playSolution() {
  const mustRestart = game.isOver || !me.solve(game.now);
  if (mustRestart) start(game.start);
  const moves = [...(me.solve(game.now) ?? "")];
  const next = () => {
    const move = moves.shift();
    if (move) tilt("LRUD".indexOf(move));
    else clearInterval(playbackTimer);
  };
  playbackTimer = window.setInterval(next, BETWEEN_TILTS_MS);
  // After a restart, the first tilt waits for the timer, so that the player can find the marbles.
  if (!mustRestart) next();
}

/** Times a batch of random boards in this browser, and shows the boards per second. */
async function measure() {
  element("speed").textContent = "Timing…";
  await new Promise((resume) => setTimeout(resume, 50));
  const count = 50_000;
  const cells = me.generate(10, 10, count);
  /** @param {number} milliseconds */
  const boardsPerSecond = (milliseconds) => {
    const begin = performance.now();
    let solved = 0;
    for (; performance.now() - begin < milliseconds; solved += count) {
      me.minTiltsBatch(cells, 10, 10, { limit: 10 });
    }
    return (1000 * solved) / (performance.now() - begin);
  };
  // The browser optimises the module only once it has run for a while.
  boardsPerSecond(200);
  const rate = boardsPerSecond(500).toLocaleString("en", { maximumSignificantDigits: 2 });
  element("speed").textContent =
    `${rate} boards a second: random 10×10, up to 10 tilts, one thread.`;
  element("speed").scrollIntoView({ block: "nearest" });
}

/**
 * Handles a button's clicks. Any click first stops the playback of a solution.
 *
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  element(id).addEventListener("click", () => {
    clearInterval(playbackTimer);
    action();
  });
}

const gameButtons = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => tilt(direction)])),
  hint,
  watch: playSolution,
  restart: () => start(game.start),
  new: startNew,
};
for (const [id, action] of Object.entries(gameButtons)) {
  onClick(id, () => {
    action();
    showGame();
  });
}
onClick("load", startPasted);
onClick("measure", measure);
document.addEventListener("keydown", (event) => {
  const direction = KEYS.indexOf(event.key);
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (direction < 0 || hasModifier || event.target === text.box) return;
  event.preventDefault();
  if (!event.repeat) element(DIRECTIONS[direction]).click();
});
startNew();

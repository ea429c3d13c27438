import { generate, minTiltsBatch, moveValues, solve, step, toGrid, toText } from "marble-escape";

/** @import { Grid } from "marble-escape" */

const DIRECTIONS = ["left", "right", "up", "down"];
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
/** @type {Record<string, string>} */
const CLASSES = { "#": "wall", ".": "floor", O: "hole", R: "red", B: "blue" };
const BETWEEN_TILTS_MS = 600;

/** @type {{ start: Grid, now: Grid, tilts: number, outcome: number }} */
let game;
let playback = 0;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const textBox = /** @type {HTMLTextAreaElement} */ (element("text"));

/** @param {Grid} grid */
const textOf = ({ cells, rows, columns }) => toText(cells, rows, columns);

/** @param {number} count */
const tilts = (count) => (count === 1 ? "1 tilt" : `${count} tilts`);

/** @param {string} status */
function show(status) {
  const { cells, rows, columns } = game.now;
  const symbols = Array.from(cells, (cell) => String.fromCharCode(cell));
  const board = element("board");
  board.style.cssText = `--rows: ${rows}; --columns: ${columns}`;
  board.ariaLabel = textOf(game.now);
  board.replaceChildren(
    ...symbols.map((symbol) => {
      // `step` leaves a finished game as it was before its last tilt, so the fallen marble is hidden here.
      const hasFallen = symbol === ["B", "", "R"][game.outcome + 1];
      const cell = document.createElement("div");
      cell.className = hasFallen ? "floor" : CLASSES[symbol];
      cell.textContent = "RB".includes(symbol) && !hasFallen ? symbol : "";
      return cell;
    }),
  );
  element("status").textContent = status;
}

/** @param {Grid} grid */
function start(grid) {
  game = { start: grid, now: grid, tilts: 0, outcome: 0 };
  const moves = solve(textOf(grid));
  show(moves ? `This board can be won in ${tilts(moves.length)}.` : "This board cannot be won.");
}

function startNew() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  start({ cells: generate(8, 8, 1, { seed, tilts: [4, 9] }), rows: 8, columns: 8 });
  textBox.value = textOf(game.start);
  element("fault").textContent = "";
}

function startPasted() {
  try {
    start(toGrid(textBox.value));
    element("fault").textContent = "";
    element("board").scrollIntoView({ block: "nearest" });
  } catch (error) {
    element("fault").textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {number} direction */
function tilt(direction) {
  if (game.outcome !== 0) return;
  const { rows, columns } = game.now;
  const { cells, outcomes } = step(game.now.cells, rows, columns, [direction]);
  game = { ...game, now: { cells, rows, columns }, tilts: game.tilts + 1, outcome: outcomes[0] };
  const news = ["Blue fell: you lose.", "", `Red fell: won in ${tilts(game.tilts)}!`];
  show(`Tilt ${game.tilts}, ${DIRECTIONS[direction]}. ${news[game.outcome + 1]}`);
}

function hint() {
  const values = moveValues(game.now.cells, game.now.rows, game.now.columns);
  const fewest = Math.min(...values.filter((value) => value > 0));
  if (game.outcome !== 0) show("This game is over. Restart, or take a new board.");
  else if (fewest === Infinity) show("No tilt leads to a win from here.");
  else show(`Tilt ${DIRECTIONS[values.indexOf(fewest)]}: ${tilts(fewest)} to go.`);
}

/** Plays on from here, or from the start if there is no win from here. */
function watch() {
  if (game.outcome !== 0 || !solve(textOf(game.now))) start(game.start);
  const moves = [...(solve(textOf(game.now)) ?? "")];
  playback = window.setInterval(() => {
    const move = moves.shift();
    if (move) tilt("LRUD".indexOf(move));
    else clearInterval(playback);
  }, BETWEEN_TILTS_MS);
}

async function measure() {
  element("speed").textContent = "Timing…";
  await new Promise((resume) => setTimeout(resume, 50));
  const count = 50_000;
  const cells = generate(10, 10, count);
  /** @param {number} milliseconds */
  const boardsASecond = (milliseconds) => {
    const begin = performance.now();
    let solved = 0;
    for (; performance.now() - begin < milliseconds; solved += count) {
      minTiltsBatch(cells, 10, 10, { limit: 10 });
    }
    return (1000 * solved) / (performance.now() - begin);
  };
  // The browser optimises the module only once it has run for a while.
  boardsASecond(200);
  const rate = boardsASecond(500).toLocaleString("en", { maximumSignificantDigits: 2 });
  element("speed").textContent =
    `${rate} boards a second: random 10×10, up to 10 tilts, one thread.`;
}

const actions = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => tilt(direction)])),
  hint,
  watch,
  measure,
  restart: () => start(game.start),
  new: startNew,
  load: startPasted,
};
for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", () => {
    clearInterval(playback);
    action();
  });
}
document.addEventListener("keydown", (event) => {
  const direction = KEYS.indexOf(event.key);
  if (direction < 0 || event.target === textBox || event.altKey || event.metaKey) return;
  event.preventDefault();
  element(DIRECTIONS[direction]).click();
});
startNew();

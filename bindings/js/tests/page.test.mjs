import assert from "node:assert/strict";
import test, { after } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";
import { cargoRun, REPOSITORY } from "./helpers.mjs";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", servedir: `${REPOSITORY}/target/page` });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => Promise.all([browser.close(), server.dispose()]));

const BOARD = "4 6\n######\n#.B.R#\n##O###\n######\n";

/** The example page on a small phone. The test fails if the page throws. */
async function open(context, options = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 640 }, ...options });
  context.after(() => page.close());
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(() => assert.deepEqual(errors, []));
  await page.goto(`http://127.0.0.1:${port}/`);
  const says = (text) => page.locator("#status", { hasText: text }).waitFor();
  const paste = (text) => page.fill("#text", text).then(() => page.click("#load"));
  await says("can be won in");
  return { page, says, paste };
}

/** Runs in the page, and so does not wait for each button to be still. */
function play([text, buttons]) {
  document.getElementById("text").value = text;
  for (const id of buttons) document.getElementById(id).click();
}

/** Runs in the page: the cell under each marble's centre, and whether it has shrunk. */
function lastFrame() {
  for (const animation of document.getAnimations()) animation.finish();
  const origin = document.querySelector(".wall").getBoundingClientRect();
  return [".red", ".blue"].map((marble) => {
    const { x, y, width } = document.querySelector(marble).getBoundingClientRect();
    const cell = (distance) => Math.floor((distance + width / 2) / origin.width);
    return [cell(y - origin.y), cell(x - origin.x), width < origin.width / 2];
  });
}

/** Tilts a flat array of symbols a cell at a time. Gives what `lastFrame` should. */
function simulate(cells, columns, direction) {
  const ahead = [-1, 1, -columns, columns][direction];
  const marbles = [..."RB"].map((symbol) => ({ symbol, at: cells.indexOf(symbol), fell: false }));
  for (let turn = 0; turn < 2 * cells.length; turn++) {
    const marble = marbles[turn % 2];
    if (marble.fell || !".O".includes(cells[marble.at + ahead])) continue;
    cells[marble.at] = ".";
    marble.at += ahead;
    marble.fell = cells[marble.at] === "O";
    if (!marble.fell) cells[marble.at] = marble.symbol;
  }
  return marbles.map(({ at, fell }) => [Math.floor(at / columns), at % columns, fell]);
}

test("seeded games end on the frame that a simulation gives", async (context) => {
  const { page } = await open(context);
  const words = "-- generate --size 6x7 --count 150 --holes 2 --walls 10 --seed 5".split(" ");
  const texts = cargoRun(...words).split("6 7\n");
  const endings = {};
  let random = 1;
  for (const text of texts.slice(1)) {
    const [cells, directions] = [[...text.replaceAll(/\s/g, "")], []];
    let expected;
    do {
      random = (random * 48271) % (2 ** 31 - 1);
      directions.push(random % 4);
      expected = simulate(cells, 7, random % 4);
    } while (directions.length < 12 && !expected.some(([, , fell]) => fell));
    const buttons = ["load", ...directions.map((way) => ["left", "right", "up", "down"][way])];
    await page.evaluate(play, [text, buttons]);
    assert.deepEqual(await page.evaluate(lastFrame), expected, text + buttons);
    const ending = ["Tilt 12", "Red fell", "Blue fell", "Both marbles fell"][
      expected[0][2] + 2 * expected[1][2]
    ];
    assert.match(await page.textContent("#status"), new RegExp(ending));
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
  context.diagnostic(JSON.stringify(endings));
  assert.equal(Object.keys(endings).length, 4);
});

for (const [reducedMotion, animations] of [
  ["no-preference", 4],
  ["reduce", 0],
]) {
  test(`both marbles roll and fall, with motion set to ${reducedMotion}`, async (context) => {
    const { page, says, paste } = await open(context, { reducedMotion });
    await paste("#######\n#RB..O#\n#.....#\n#######");
    const running = await page.evaluate(() => {
      document.getElementById("right").click();
      return document.getAnimations().length;
    });
    assert.equal(running, animations);
    await says("Both marbles fell");
    assert.deepEqual(await page.evaluate(lastFrame), Array(2).fill([1, 5, true]));
  });
}

test("following the hints wins a generated board in its number of tilts", async (context) => {
  const { page, says } = await open(context);
  const [, tilts] = (await page.textContent("#status")).match(/(\d+) tilts/);
  await page.screenshot({ path: `${REPOSITORY}/target/page.png`, fullPage: true });
  for (let left = Number(tilts); left > 0; left--) {
    await page.click("#hint");
    const hint = (await page.textContent("#status")).match(/^Tilt (\w+): (\d+)/);
    assert.equal(Number(hint[2]), left);
    await page.click(`#${hint[1]}`);
  }
  await says(`won in ${tilts} tilts`);
  await page.click("#new");
  await says("can be won in");
});

test("a pasted board is played with the keys, lost, and solved by the page", async (context) => {
  const { page, says, paste } = await open(context);
  await paste(BOARD);
  assert.deepEqual(await page.locator(".red, .blue").allTextContents(), ["B", "R"]);
  await page.press("#text", "ArrowDown");
  await says("won in 2 tilts.");
  await page.press("#hint", "ArrowDown");
  await says("you lose");
  await page.click("#watch");
  await says("Tilt 1, left");
  await says("Tilt 2, down. Red fell");
});

test("a double tap on Play presses nothing else, and Space does not restart", async (context) => {
  const { page, says } = await open(context, { hasTouch: true });
  await page.fill("#text", BOARD);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.locator("#load").evaluate((button) => button.scrollIntoView({ block: "end" }));
  await page.tap("#load");
  await says("can be won in 2 tilts");
  // Wherever the finger is, the second tap does nothing.
  const { x, y } = await page.locator("#left").boundingBox();
  await page.touchscreen.tap(x + 10, y + 10);
  assert.match(await page.textContent("#status"), /can be won in 2 tilts/);
  await page.clock.runFor(1000);
  await page.touchscreen.tap(x + 10, y + 10);
  await says("Tilt 1, left");

  await page.press("#load", "Enter");
  for (const key of ["ArrowLeft", "Space"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#status"), /^Tilt 1, left/);
});

test("pasted text stays text", async (context) => {
  const { page, paste } = await open(context);
  await paste(`<img src="data:," onerror="throw 1">\n${BOARD.replace(".", "<")}`);
  assert.match(await page.textContent("#fault"), /^line 4, column 2: '<' is not a cell/);
  assert.equal(await page.locator("img, #fault *").count(), 0);
});

test("an error selects its place, and New board leaves the user's text", async (context) => {
  const { page, paste } = await open(context);
  const text = `구슬 🙂\n${BOARD.replace(".R", "🙂R")}`;
  await paste(text);
  const selected = () => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return [value.slice(0, selectionStart).slice(-3), value.slice(selectionStart, selectionEnd)];
  };
  assert.deepEqual(await page.evaluate(selected), ["#.B", "🙂"]);
  await page.click("#new");
  assert.equal(await page.inputValue("#text"), text);
});

for (const [device, viewport] of [
  ["phone", { width: 320, height: 568 }],
  ["laptop", { width: 1366, height: 650 }],
]) {
  test(`on a ${device}, the box is an ordinary one that only the user writes in`, async (context) => {
    const { page, says } = await open(context, { viewport, permissions: ["clipboard-write"] });
    const pasted = async (text, key) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.press("#text", key);
      await page.press("#text", "Control+v");
      return page.inputValue("#text");
    };
    await page.click("#new");
    assert.equal(await page.inputValue("#text"), "");
    assert.match(await page.getAttribute("#text", "placeholder"), /# wall.*O hole\s+R red/);

    const bad = BOARD.replace("R", "X");
    assert.equal(await pasted(BOARD, "Control+End"), BOARD);
    assert.equal(await pasted(BOARD, "Control+End"), BOARD + BOARD);
    assert.equal(await pasted(bad, "Control+a"), bad);
    await page.click("#load");
    assert.match(await page.textContent("#fault"), /^line 3, column 5: 'X'/);
    assert.equal(await pasted(BOARD, "Control+a"), BOARD);
    assert.equal(await page.textContent("#fault"), "");
    await page.click("#load");
    await says("won in 2 tilts.");
  });

  test(`on a ${device}, keys and buttons work after scrolling, and show the board`, async (context) => {
    const { page, says, paste } = await open(context, { viewport });
    await paste(
      ["#".repeat(8), "#R....B#", ...Array(4).fill("#......#"), "#..O...#", "#".repeat(8)].join(
        "\n",
      ),
    );
    const top = async () => (await page.locator("#frame").boundingBox()).y;
    const toTheEnd = () => page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const ways = [
      toTheEnd,
      () =>
        page.locator("#frame").evaluate((it) => scrollBy(0, it.getBoundingClientRect().top + 8)),
      () => page.press("#text", "Tab"),
      () =>
        page.click("#measure").then(() => page.locator("#speed", { hasText: "boards" }).waitFor()),
    ];
    for (const [before, scrollAway] of ways.entries()) {
      await scrollAway();
      assert.ok((await top()) < -1, `way ${before} scrolls nothing out`);
      await page.keyboard.press("ArrowLeft");
      await says(`Tilt ${before + 1}, left`);
      assert.ok((await top()) > -1);
    }
    for (const button of ["#up", "#hint", "#watch", "#restart", "#new"]) {
      await toTheEnd();
      await page.dispatchEvent(button, "click");
      assert.ok((await top()) > -1, button);
    }
  });
}

test("the caret of a short row is before its last wall", async (context) => {
  const { page, paste } = await open(context);
  for (const text of [BOARD, BOARD.slice(4), JSON.stringify(BOARD.slice(4).trim().split("\n"))]) {
    await paste(text.replace("R#", "#"));
    await page.keyboard.type("R");
    assert.equal(await page.inputValue("#text"), text);
    assert.equal(await page.textContent("#fault"), "");
  }
});

test("a short row is mended by typing its missing cell, in view", async (context) => {
  const { page, says, paste } = await open(context);
  const notes = "a note\n".repeat(40);
  await paste(notes + BOARD.replace("R#", "R") + notes);
  assert.match(await page.textContent("#fault"), /^line 43, .*this row has 5/);
  const above = await page.locator("#text").evaluate((box) => box.scrollTop / box.scrollHeight);
  assert.ok(above > 34 / 86 && above < 42 / 86, `${above}`);
  await page.keyboard.type("#");
  assert.equal(await page.inputValue("#text"), notes + BOARD + notes);
  await page.click("#load");
  await says("won in 2 tilts.");
});

test("Solution rests on the start if it has to restart", async (context) => {
  const { page, says } = await open(context);
  const status =
    await page.evaluate(`(${play})(${JSON.stringify([BOARD, ["load", "down", "watch"]])});
    document.getElementById("status").textContent`);
  assert.equal(status, "This board can be won in 2 tilts.");
  await says("Tilt 2, down. Red fell");
});

test("Solution tilts at once, and marbles keep their row at any line height", async (context) => {
  const { page } = await open(context);
  await page.addStyleTag({ content: "* { line-height: 1 !important }" });
  const status = await page.evaluate(`(${play})(${JSON.stringify([BOARD, ["load", "watch"]])});
    document.getElementById("status").textContent`);
  assert.match(status, /^Tilt 1, left/);
  await page.evaluate(play, ["#####\n#B..#\n#...#\n#.OR#\n#####", ["load"]]);
  assert.deepEqual((await page.evaluate(lastFrame))[0], [3, 3, false]);
});

test("only a plain, fresh arrow key tilts", async (context) => {
  const { page, says, paste } = await open(context, { viewport: { width: 320, height: 400 } });
  await paste(BOARD);
  for (const modifier of ["Shift", "Control"]) await page.keyboard.press(`${modifier}+ArrowLeft`);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  await says("Tilt 1, left");
});

test("being stuck suggests Restart", async (context) => {
  const { page, says, paste } = await open(context);
  await paste("#######\n#.R.#B#\n##O####\n#######");
  await page.click("#left");
  await says("No win is left: press Restart.");
});

test("a module that does not load says so", async () => {
  const page = await browser.newPage();
  await page.route("**/encoded.js", (route) => route.abort());
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.locator("#status", { hasText: "did not load" }).waitFor();
});

test("the widest board scrolls after red, and the page does not", async (context) => {
  const { page, says, paste } = await open(context, { reducedMotion: "reduce" });
  await paste(["#".repeat(130), `#B#OR${".".repeat(124)}#`, "#".repeat(130)].join("\n"));
  await says("won in 1 tilt.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.click("#right");
  const { x, width } = await page.locator(".red").boundingBox();
  assert.ok(width >= 20 && x > 0 && x + width < 320, `${width} px at ${x}`);
});

test("a phone held sideways shows the board and the arrows at once", async (context) => {
  const { page } = await open(context, { viewport: { width: 568, height: 320 } });
  for (const part of ["#board", "#status", ".arrows"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= 320, part);
  }
});

test("the page times the browser", async (context) => {
  const { page } = await open(context);
  await page.click("#measure");
  const result = page.locator("#speed", { hasText: /^[1-9][\d,]+ boards/ });
  context.diagnostic(await result.textContent());
  const { y, height } = await result.boundingBox();
  assert.ok(y + height <= 641, `it ends at ${y + height}`);
});

import assert from "node:assert/strict";
import test, { after } from "node:test";
import { build, context } from "esbuild";
import { chromium } from "playwright-core";
import { REPOSITORY } from "./helpers.mjs";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", servedir: `${REPOSITORY}/target/page` });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => Promise.all([browser.close(), server.dispose()]));

const BOARD = "4 6\n######\n#.B.R#\n##O###\n######\n";

/** The example page on a small phone. The test fails if the page throws. */
async function open(context) {
  const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(() => assert.deepEqual(errors, []));
  await page.goto(`http://127.0.0.1:${port}/`);
  const says = (text) => page.locator("#status", { hasText: text }).waitFor();
  const paste = (text) => page.fill("#text", text).then(() => page.click("#load"));
  await says("can be won in");
  return { page, says, paste };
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
  const before = await page.inputValue("#text");
  await page.click("#new");
  assert.notEqual(await page.inputValue("#text"), before);
});

test("a pasted board is played with the keys, lost, and solved by the page", async (context) => {
  const { page, says, paste } = await open(context);
  await paste(BOARD);
  assert.deepEqual(await page.locator(".red, .blue").allTextContents(), ["B", "R"]);
  await page.press("#text", "ArrowDown");
  await says("won in 2 tilts.");
  await page.press("#load", "ArrowDown");
  await says("you lose");
  await page.click("#watch");
  await says("Tilt 1, left");
  await says("Tilt 2, down. Red fell");
});

test("pasted text stays text", async (context) => {
  const { page, paste } = await open(context);
  await paste(`<img src="data:," onerror="throw 1">\n${BOARD.replace(".", "<")}`);
  assert.match(await page.textContent("#fault"), /^line 4, column 2: '<' is not a cell/);
  assert.equal(await page.locator("img, #fault *").count(), 0);
});

test("the widest board fits the phone", async (context) => {
  const { page, says, paste } = await open(context);
  await paste(["#".repeat(130), `#BOR${".".repeat(125)}#`, "#".repeat(130)].join("\n"));
  await says("won in 1 tilt.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("the page times the browser", async (context) => {
  const { page } = await open(context);
  await page.click("#measure");
  context.diagnostic(
    await page.locator("#speed", { hasText: /^[1-9][\d,]+ boards/ }).textContent(),
  );
});

test("a bundle needs no other file", async () => {
  const contents = `import { solve } from "marble-escape"; document.title = solve(${JSON.stringify(BOARD)});`;
  const bundle = await build({ stdin: { contents, resolveDir: "." }, bundle: true, write: false });
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  assert.equal(await page.title(), "LD");
});

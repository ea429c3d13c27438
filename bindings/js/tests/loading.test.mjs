// Each way to load the installed package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import test, { after } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", servedir: "." });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => Promise.all([browser.close(), server.dispose()]));

const BOARD = "4 6 ###### #.B.R# ##O### ######";
const DIST = "./node_modules/marble-escape/dist";
writeFileSync(
  "app.js",
  `import { solve } from "marble-escape"; document.title = solve("${BOARD}");`,
);

async function blankPage(headers = {}) {
  const page = await browser.newPage();
  await page.route("**/blank", (route) => route.fulfill({ headers, contentType: "text/html" }));
  await page.goto(`http://127.0.0.1:${port}/blank`);
  return page;
}

test("require", () => {
  assert.equal(createRequire(import.meta.url)("marble-escape").solve(BOARD), "LD");
});

for (const command of [
  "esbuild app.js --bundle --outfile=plain/app.js",
  "esbuild app.js --bundle --conditions=production --outfile=production/app.js",
  "bun build app.js --outfile=bun/app.js",
  "parcel build app.js --no-source-maps --dist-dir=parcel",
]) {
  test(`${command} needs no other file`, async () => {
    const [program, ...words] = command.split(" ");
    execFileSync(program, words, { stdio: "pipe" });
    const page = await browser.newPage();
    await page.addScriptTag({ path: `${command.match(/=(\w+)[^=]*$/)[1]}/app.js` });
    assert.equal(await page.title(), "LD");
  });
}

test("a worker gets its first message", async () => {
  const source = `import { solve } from "${DIST}/index.js";
    onmessage = ({ data }) => postMessage(solve(data));
    postMessage("ready");`;
  writeFileSync("worker.js", source);
  const converse = (board) =>
    new Promise((resolve) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.postMessage(board);
      // A second message ends the wait if the first was lost.
      worker.onmessage = ({ data }) =>
        data === "ready" ? worker.postMessage("3 5 ##### #BOR# #####") : resolve(data);
    });
  assert.equal(await (await blankPage()).evaluate(converse, BOARD), "LD");
});

test("a strict policy needs 'wasm-unsafe-eval', and nothing else", async () => {
  const loads = async (allowed) => {
    const policy = `default-src 'none'; script-src 'self' ${allowed}`;
    const page = await blankPage({ "content-security-policy": policy });
    const load = (path) => import(path).then(({ backend }) => backend(), String);
    return page.evaluate(load, `${DIST}/index.js`);
  };
  assert.equal(await loads("'wasm-unsafe-eval'"), "simd128");
  assert.match(await loads(""), /CompileError/);
});

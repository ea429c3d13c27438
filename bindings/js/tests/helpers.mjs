import { execFileSync } from "node:child_process";

// The tests run beside the installed package, outside the checkout.
export const REPOSITORY = process.env.REPOSITORY;

export function cargoRun(...words) {
  const options = { cwd: REPOSITORY, encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync("cargo", ["run", "--quiet", "--profile=test", ...words], options);
}

export const bytes = (text) => new TextEncoder().encode(text);

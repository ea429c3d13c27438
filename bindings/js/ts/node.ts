// The entry for Node. It awaits nothing, so `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "./module.js";

initSync({ module: readFileSync(new URL("module_bg.wasm", import.meta.url)) });

export * from "./api.js";

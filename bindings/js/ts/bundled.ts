// The entry for bundlers. Not all of them follow a URL to a file, so here the module is source.

import bytes from "./encoded.js";
import { initSync } from "./module.js";

initSync({ module: bytes });

export * from "./api.js";

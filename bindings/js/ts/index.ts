// The one entry. The module's bytes are source, because not every bundler follows a URL to a file.
// Nothing is awaited, so `require` can load it, and a worker misses no message.

import bytes from "./encoded.js";
import { initSync } from "./module.js";

initSync({ module: bytes });

export * from "./api.js";

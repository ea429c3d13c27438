// The one entry. The module's bytes are source, because not every bundler follows a URL to a file.
// Nothing is awaited, so `require` can load it, and a worker misses no message.

import bytes from "./encoded.js";
import { openMailbox } from "./mailbox.js";
import { initSync } from "./module.js";

openMailbox(initSync({ module: bytes }).memory);

export * from "./api.js";

// Starts the WebAssembly module, and gives access to its memory.
//
// The module's bytes are JavaScript source, because not every bundler follows a URL to a file. Nothing
// is awaited, so `require` can load the package, and a worker misses no message.

import bytes from "./encoded.js";
import { initSync } from "./module.js";

const { memory } = initSync({ module: bytes });

/**
 * A function that returns a view of one of the module's buffers. Whenever the module's memory grows,
 * all views of it become empty, so the function then makes the view anew.
 */
export function liveView<View extends { length: number }>(
  create: (memory: ArrayBufferLike) => View,
): () => View {
  let view = create(memory.buffer);
  return () => {
    if (view.length === 0) view = create(memory.buffer);
    return view;
  };
}

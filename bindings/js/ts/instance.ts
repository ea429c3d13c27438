// Starts the WebAssembly module, and gives access to its memory. The build script generates both
// files that are imported here. `module.js` is wasm-bindgen's glue, which exports the functions and
// classes of the Rust code in `src/`.
//
// The module's bytes are embedded in JavaScript source, because not every bundler follows a URL to
// a `.wasm` file. The module starts synchronously, with no top-level `await`, so that `require` can
// load the package and a worker misses no message while it loads.

import bytes from "./encoded.js";
import { initSync } from "./module.js";

const { memory } = initSync({ module: bytes });

/**
 * Returns a getter for a typed array that views one of the module's buffers. Whenever the module's
 * memory grows, all existing views become empty, so the getter then calls `create` again.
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

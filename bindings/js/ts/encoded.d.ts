// The type of `encoded.js`, which the build script generates. That file exports the bytes of the
// WebAssembly module.

declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;

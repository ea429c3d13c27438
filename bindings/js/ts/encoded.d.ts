// The build writes the module's bytes into `encoded.js`.

declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;

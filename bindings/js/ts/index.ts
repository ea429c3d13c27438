// The package's one entry point.

export * from "./api.js";

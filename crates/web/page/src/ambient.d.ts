// What bundle.mjs provides.

declare const WORKER_SOURCE: string;
/** The WebAssembly module, compressed with gzip. */
declare const MODULE_BASE64: string;

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "bindings" {
  export function initSync(options: { module: ArrayBuffer }): unknown;
  export function respond(request: string): string;
}

/** A worker has this class, which the types of a window lack. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

// Runs the Rust side off the main thread. The first message is the module; each later one a request.

import { initSync, respond } from "bindings";
import type { Order, WorkerMessage } from "./engine";

const PROGRESS_EVERY_MS = 100;

const post = (message: WorkerMessage) => postMessage(message);
let lastProgress = 0;
let file = new Blob();

function reportProgress(progress: string): void {
  if (performance.now() - lastProgress > PROGRESS_EVERY_MS) {
    lastProgress = performance.now();
    post({ progress });
  }
}

/** Fills the `buffer` from the request's file, as far as that goes, and says how far that is. */
function readFile(offset: number, buffer: Uint8Array): number {
  const piece = new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + buffer.length));
  buffer.set(new Uint8Array(piece));
  reportProgress(`${Math.floor((100 * offset) / Math.max(file.size, 1))}% of the file read`);
  return piece.byteLength;
}

Object.assign(globalThis, { reportProgress, readFile });

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | Order>) => {
  try {
    if (data instanceof ArrayBuffer) {
      initSync({ module: data });
    } else {
      const { request, hidesAnswers } = data;
      file = data.file ?? new Blob();
      post({ reply: respond(JSON.stringify({ request, hidesAnswers })) });
    }
  } catch {
    post({ crashed: true });
  }
});

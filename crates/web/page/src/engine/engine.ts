// Sends requests to workers. Each request has a worker to itself, so that a long one holds up no
// other, and is cancelled by ending its worker.

import type { Question, Refusal, Reply, Request } from "../protocol";
import { decompress, fromBase64 } from "./bytes";

export type Result<T> = { Ok: T } | { Err: Refusal };
export type ReplyTo<R extends Request> = Extract<Reply, { type: R["type"] }>["value"];

/** What a worker is asked, with the file that the request is about. */
export interface Order<R extends Request = Request> extends Question {
  request: R;
  file?: Blob;
}

/** What a worker posts. A worker that has crashed cannot be used again. */
export type WorkerMessage = { progress: string } | { reply: string } | { crashed: true };

/** A request that is cancelled gets this long to end by itself, which saves starting a worker. */
const GRACE_MS = 200;
/** A worker never gives memory back, so after a request this long it is replaced. */
const LONG_MS = 1000;
const READY_WORKERS = 3;

const CRASH = {
  message: "the search ran out of memory, or this browser could not run it",
  help: "try a smaller puzzle, or the command-line programs",
  place: null,
  remedies: [],
};

const module = decompress(fromBase64(MODULE_BASE64)).arrayBuffer();
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const idle = Array.from({ length: READY_WORKERS }, startWorker);

async function startWorker(): Promise<Worker> {
  const worker = new Worker(script);
  worker.postMessage(await module);
  return worker;
}

function release(worker: Worker, isReusable: boolean): void {
  if (!isReusable || idle.length >= READY_WORKERS) {
    worker.terminate();
  }
  if (idle.length < READY_WORKERS) {
    idle.push(isReusable ? Promise.resolve(worker) : startWorker());
  }
}

/** The reply to an `order`. If the `signal` aborts it, the promise never settles. */
export async function ask<R extends Request>(
  order: Order<R>,
  signal: AbortSignal,
  onProgress: (text: string) => void,
): Promise<Result<ReplyTo<R>>> {
  const worker = await (idle.pop() ?? startWorker());
  return new Promise((resolve) => {
    const started = performance.now();
    let isOver = false;
    const end = (isReusable: boolean, result?: Result<ReplyTo<R>>) => {
      if (!isOver) {
        isOver = true;
        release(worker, isReusable);
        if (result && !signal.aborted) {
          resolve(result);
        }
      }
    };
    const giveUp = () => setTimeout(() => end(false), GRACE_MS);
    worker.onerror = () => end(false, { Err: CRASH });
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if ("reply" in data) {
        const result = JSON.parse(data.reply);
        end(
          performance.now() - started < LONG_MS,
          "Ok" in result ? { Ok: result.Ok.value } : result,
        );
      } else if ("crashed" in data) {
        end(false, { Err: CRASH });
      } else if (!signal.aborted) {
        onProgress(data.progress);
      }
    };
    if (signal.aborted) {
      end(true);
    } else {
      signal.addEventListener("abort", giveUp);
      worker.postMessage(order);
    }
  });
}

/** Like `ask`, for a short request that nobody cancels or watches. It gets no answers. */
export function askOnce<R extends Request>(request: R, file?: Blob): Promise<Result<ReplyTo<R>>> {
  return ask({ request, hidesAnswers: true, file }, new AbortController().signal, () => {});
}

// A request as a hook: it is asked again whenever it changes, and the earlier one is cancelled.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { usePage } from "../context";
import type { Refusal, Request } from "../protocol";
import { ask, type ReplyTo, type Result } from "./engine";

/** Work that is over sooner than this shows no progress. */
const PROGRESS_DELAY_MS = 300;

export interface Job<T> {
  /** The reply to the request as it is now. */
  value?: T;
  refusal?: Refusal;
  /** The `value`, or the previous reply while that is awaited, so that nothing flickers. */
  shown?: T;
  /** The latest progress in words, once the work has taken a while. */
  progress?: string;
  isCancelled: boolean;
  cancel(): void;
  retry(): void;
}

interface State<T> {
  /** The request that this is about is known by its controller. */
  controller?: AbortController;
  result?: Result<T>;
  progress?: string;
  isCancelled?: boolean;
}

/** Every job tells the engine whether answers are hidden, so no view can forget to. */
export function useJob<R extends Request>(request: R | null, file?: Blob): Job<ReplyTo<R>> {
  const { hidesAnswers } = usePage();
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<State<ReplyTo<R>>>({});
  const inputs = [JSON.stringify(request), hidesAnswers, file, tries];
  const controller = useMemo(() => new AbortController(), inputs);

  useLayoutEffect(() => {
    if (!request) {
      setState({});
      return;
    }
    let progress = "working";
    const timer = setInterval(() => setState({ controller, progress }), PROGRESS_DELAY_MS);
    controller.signal.addEventListener("abort", () => clearInterval(timer));
    ask({ request, hidesAnswers, file }, controller.signal, (text) => {
      progress = text;
    }).then((result) => {
      clearInterval(timer);
      setState({ controller, result });
    });
    return () => controller.abort();
  }, [controller]);

  const current = state.controller === controller ? state : undefined;
  const value = (from?: State<ReplyTo<R>>) =>
    from?.result && "Ok" in from.result ? from.result.Ok : undefined;
  return {
    value: value(current),
    refusal: current?.result && "Err" in current.result ? current.result.Err : undefined,
    shown: request ? value(state) : undefined,
    progress: current?.progress,
    isCancelled: current?.isCancelled ?? false,
    cancel() {
      controller.abort();
      setState({ controller, isCancelled: true });
    },
    retry: () => setTries(tries + 1),
  };
}

// State that belongs to some inputs, and is gone as soon as one of them changes.

import { useMemo, useState } from "preact/hooks";

/** A value that is set late, for inputs that have changed since, is never shown. */
export function useStateFor<T>(inputs: unknown[]): [T | undefined, (value?: T) => void] {
  const owner = useMemo(() => ({}), inputs);
  const [state, setState] = useState<{ owner: object; value?: T }>();
  return [state?.owner === owner ? state.value : undefined, (value) => setState({ owner, value })];
}

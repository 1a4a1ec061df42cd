// Reads a file whose text is to go into a box.

import { askOnce } from "../engine/engine";
import type { Refusal } from "../protocol";
import { LONGEST_TEXT } from "../work";
import { useStateFor } from "./owned";

const TOO_LONG: Refusal = {
  message: "that is more than 1 MiB, which is too much for this box",
  help: "the text in the box is unchanged",
  place: null,
  remedies: [],
};

/** Returns why the last file was refused, until the box's `text` changes, and a way to open one. */
export function useShortFile(
  text: string,
  onText: (text: string) => void,
): [Refusal | undefined, (file: File) => void] {
  const [refusal, setRefusal] = useStateFor<Refusal>([text]);
  async function open(file: File): Promise<void> {
    const reply =
      file.size > LONGEST_TEXT ? { Err: TOO_LONG } : await askOnce({ type: "decode" }, file);
    setRefusal("Err" in reply ? reply.Err : undefined);
    if ("Ok" in reply) {
      onText(reply.Ok);
    }
  }
  return [refusal, open];
}

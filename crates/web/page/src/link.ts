// A puzzle and a position in the fragment of a link, which a browser sends to no server.

import { compress, decompress, fromBase64, toBase64 } from "./bytes";
import { ask } from "./engine";
import type { Action, Source } from "./protocol";
import { LONGEST_TEXT } from "./text";

const PREFIX = "#2:";
const VERSION_1 = "#1:";
const STANDARD_FLOORS = 4;
const LARGEST_LINK = 8 << 20;

export interface Shared {
  source: Source;
  /** The moves that lead to the position. The Rust side checks them. */
  played: Action[];
}

export async function toFragment(shared: Shared): Promise<string> {
  const base64 = toBase64(await compress(JSON.stringify(shared)));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** What a `fragment` holds, or `null` if it is damaged. */
export async function fromFragment(fragment: string): Promise<Shared | null> {
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const { source, played } = await decompress(fromBase64(base64), LARGEST_LINK).json();
    const { text, floors, capacity, extraPairs, part } = source;
    const isWhole =
      [PREFIX, VERSION_1].some((prefix) => fragment.startsWith(prefix)) &&
      typeof text === "string" &&
      text.length <= LONGEST_TEXT &&
      [floors ?? 0, capacity ?? 0, extraPairs].every(Number.isInteger) &&
      (part === 1 || part === 2) &&
      Array.isArray(played);
    if (!isWhole) {
      return null;
    }
    const stored = { text, floors, capacity, extraPairs, part };
    return { source: fragment.startsWith(VERSION_1) ? await fromVersion1(stored) : stored, played };
  } catch {
    return null;
  }
}

/** In a link of version 1, a facility without a number of floors has at least four. */
async function fromVersion1(source: Source): Promise<Source> {
  const floorsOf = async (source: Source) => {
    const reply = await ask({ type: "read", source }, new AbortController().signal, () => {});
    return "Ok" in reply ? reply.Ok.rules?.floors : undefined;
  };
  if (source.floors !== null || ((await floorsOf(source)) ?? 0) >= STANDARD_FLOORS) {
    return source;
  }
  const standard = { ...source, floors: STANDARD_FLOORS };
  return (await floorsOf(standard)) ? standard : source;
}

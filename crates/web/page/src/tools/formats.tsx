// The choice among the ways to read a facility's positions, for a path and a log alike.

import { usePage } from "../context";

export function Formats({ names }: { names: string[] }) {
  const { work, edit } = usePage();
  const chosen = work.listFormats;
  const toggled = (name: string) =>
    chosen.includes(name) ? chosen.filter((own) => own !== name) : [...chosen, name];
  return (
    names.length > 0 && (
      <details>
        <summary class="note">
          Positions are read as: {chosen.join(", ") || "whatever fits"}
        </summary>
        <div class="row">
          {names.map((name) => (
            <button
              type="button"
              aria-pressed={chosen.includes(name)}
              onClick={() => edit({ listFormats: toggled(name) })}
            >
              {name}
            </button>
          ))}
        </div>
      </details>
    )
  );
}

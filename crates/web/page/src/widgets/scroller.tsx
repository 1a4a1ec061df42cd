// A box that scrolls if its contents are too large, also by keyboard.

import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  class?: string;
  children: ComponentChildren;
}

export function Scroller({ label, class: more = "", children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard can only scroll what has the focus.
    <section class={`scroller ${more}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

// The page's state, for any part of the view.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Page } from "./state";

export const PageContext = createContext<Page | null>(null);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) {
    throw new Error("the page's state is used outside the page");
  }
  return page;
}

import type { Diagnostic } from "@animgraph/runtime";
import { createContext, type ReactNode, use } from "react";

type Path = Diagnostic["path"];

const Outer = createContext<Path>([]);

/** Marks the controls that edit one place in the file, given from the `Place` around it. It takes no room. */
export function Place({ at, children }: { readonly at: Path; readonly children: ReactNode }) {
  const path = [...use(Outer), ...at];
  return (
    <div className="place" data-place={JSON.stringify(path)}>
      {/* oxlint-disable-next-line react/jsx-no-constructed-context-values -- Its readers render with it anyway. */}
      <Outer value={path}>{children}</Outer>
    </div>
  );
}

/** Scrolls to the field of a place, or else of the nearest place around it, and gives it the focus. */
export function focusPlace(path: Path): void {
  const marked = [...document.querySelectorAll<HTMLElement>("[data-place]")];
  for (let depth = path.length; depth > 0; depth--) {
    const wanted = JSON.stringify(path.slice(0, depth));
    const row = marked.find(({ dataset }) => dataset.place === wanted)?.firstElementChild;
    if (row instanceof HTMLElement) return focusRow(row);
  }
}

const CONTROLS = ":is(input, textarea, button):enabled";

function focusRow(row: HTMLElement) {
  row.closest("details")?.setAttribute("open", "");
  const inner = row.querySelector<HTMLElement>(`.field-box ${CONTROLS}`) ?? row.querySelector<HTMLElement>(CONTROLS);
  const control = row.matches(CONTROLS) ? row : inner;
  // An input that takes only a wire has no control.
  if (!control) row.tabIndex = -1;
  row.scrollIntoView({ block: "nearest" });
  (control ?? row).focus();
  const ring = (colour: string) => ({ boxShadow: `0 0 0 2px ${colour}`, borderRadius: "var(--radius-sm)" });
  row.animate([ring("var(--color-accent)"), ring("transparent")], { duration: 1200, easing: "ease-in" });
}

import type { Page } from "@playwright/test";
import type { Dice } from "./dice.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Target extends Point {
  readonly label: string;
}

/** A point on one of the matching elements, where nothing covers it. It may scroll one into view, as Tab would. */
export function findTarget(page: Page, dice: Dice, selector: string): Promise<Target | undefined> {
  const rolls = { which: dice.fraction(), across: dice.fraction(), down: dice.fraction() };
  return page.evaluate(
    ({ selector, which, across, down }) => {
      const MOST_TRIES = 30;
      const pointsOn = (element: Element) => {
        if (element instanceof SVGPathElement) {
          const onPath = element.getPointAtLength((0.2 + 0.6 * across) * element.getTotalLength());
          return [onPath.matrixTransform(element.getScreenCTM() ?? undefined)];
        }
        const { x, y, width, height } = element.getBoundingClientRect();
        const at = (right: number, below: number) => ({ x: x + right * width, y: y + below * height });
        return [at(0.05 + 0.9 * across, 0.05 + 0.9 * down), at(0.5, 0.5), at(across, 0.96)];
      };
      const matches = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
      const first = Math.floor(which * matches.length);
      for (const element of [...matches.slice(first), ...matches.slice(0, first)].slice(0, MOST_TRIES)) {
        if (!element.closest(".react-flow, .viewport")) element.scrollIntoView({ block: "nearest" });
        for (const { x, y } of pointsOn(element)) {
          const hit = document.elementFromPoint(x, y);
          // A link leads away from the editor.
          if (!element.contains(hit) || hit?.closest("a[href]")) continue;
          const name = element.ariaLabel ?? (element.textContent || element.closest("[aria-label]")?.ariaLabel);
          return { x, y, label: name?.slice(0, 40) ?? element.tagName };
        }
      }
      return undefined;
    },
    { selector, ...rolls },
  );
}

import { useEffect } from "react";

/** Closes an editor at a click on the empty canvas. That changes no selection, which is what otherwise closes it. */
export function useCloseOnCanvas(close: () => void): void {
  useEffect(() => {
    const listen = ({ target }: MouseEvent) => {
      if (target instanceof Element && target.matches(".react-flow__pane")) close();
    };
    window.addEventListener("click", listen, true);
    return () => window.removeEventListener("click", listen, true);
  }, [close]);
}

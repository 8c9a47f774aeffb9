import { useRef } from "react";
import { currentPlayer, useSelection } from "../../../state/workspace.ts";
import { usePicture } from "../scene/picture.ts";
import { guidePaths, guideStyles } from "./guide-paths.ts";

/** Draws what the selected nodes say of their work: goals, chains, rays and colliders. */
export function Guides() {
  const selected = useSelection((state) => state.nodes);
  const group = useRef<SVGGElement>(null);
  usePicture(({ lens }) => {
    const guides = [...selected].flatMap((id) => currentPlayer().inspect(id)?.guides ?? []);
    const paths = guidePaths(guides, lens);
    for (const [index, style] of guideStyles.entries()) group.current?.children[index]?.setAttribute("d", paths[style]);
  });
  return (
    <g ref={group} className="guides">
      {guideStyles.map((style) => (
        <path key={style} data-guide={style} />
      ))}
    </g>
  );
}

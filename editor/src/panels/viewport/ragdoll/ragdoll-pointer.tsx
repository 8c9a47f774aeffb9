import { inspectBodies } from "@animgraph/runtime/authoring";
import { useEffect, useRef, useState } from "react";
import { openedStore } from "../../../state/opened.ts";
import { openRagdoll } from "../../../state/ragdoll-editing.ts";
import { currentSource } from "../../../state/workspace.ts";
import { watchCanvas } from "../overlay/canvas-clicks.ts";
import type { Pixel } from "../scene/lens.ts";
import { moveTo, pictureStore } from "../scene/picture.ts";
import { type BodyHit, bodyUnder } from "./body-under.ts";
import { shovableJoints } from "./shovable.ts";
import { shoveAt } from "./shove.ts";

type Target = BodyHit & { readonly action: "shove" | "select"; readonly pixel: Pixel };

function targetAt(pixel: Pixel): Target | undefined {
  const { picture } = pictureStore.getState();
  const shovable = shovableJoints();
  if (!picture) return undefined;
  const bodies =
    picture.bodies.length > 0 || shovable.length === 0 ? picture.bodies : inspectBodies(currentSource().instance);
  const hit = bodyUnder(picture.lens.rayAt(pixel), bodies);
  if (hit && shovable.includes(hit.body.name)) return { ...hit, action: "shove", pixel };
  return hit && picture.bodies.length > 0 ? { ...hit, action: "select", pixel } : undefined;
}

function shove(hit: BodyHit) {
  const [source, joints] = [currentSource(), shovableJoints()];
  const simulated = inspectBodies(source.instance).filter(({ name }) => joints.includes(name));
  if (source.kind !== "recorded" && simulated.length > 0) source.ragdoll.push(shoveAt(hit, simulated));
}

/** Takes the clicks on the character, which shove a simulated body or select a drawn one. */
export function RagdollPointer() {
  const mark = useRef<SVGGElement>(null);
  const [action, setAction] = useState<Target["action"]>();
  useEffect(() => {
    function click(target: Target | undefined) {
      if (target?.action === "shove") {
        shove(target);
        moveTo(mark.current, target.pixel);
        const ripple = { scale: [0.3, 1], opacity: [1, 0] };
        mark.current?.firstElementChild?.animate(ripple, { duration: 350, easing: "ease-out" });
      } else if (target || openedStore().getState().ragdoll) openRagdoll(target?.body.name);
    }
    return watchCanvas(mark.current, { under: targetAt, hover: (target) => setAction(target?.action), click });
  }, []);
  return (
    <g ref={mark} className="ragdoll-pointer" data-action={action}>
      <circle r={18} />
    </g>
  );
}

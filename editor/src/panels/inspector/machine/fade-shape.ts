import type { Instance } from "@animgraph/runtime";
import { inspectNode, type TransitionSettings } from "@animgraph/runtime/authoring";

type Curve = Pick<TransitionSettings, "blend" | "interpolation" | "easeInSmoothness" | "easeOutSmoothness">;

/** How much of the way to the target's pose a transition has come, at a part of its duration. */
export function weightAt({ blend, interpolation, easeInSmoothness, easeOutSmoothness }: Curve, part: number): number {
  const smooth = part * part * (3 - 2 * part);
  if (blend === "inertialization") return smooth;
  if (interpolation === "linear") return part;
  return smooth + part * (part - 1) * ((1 - easeInSmoothness) * (part - 1) + (1 - easeOutSmoothness) * part);
}

/**
 * The real seconds of one cycle of a state, at the instance's present parameters; undefined if it has no clock.
 * A blend has a length only while it plays, so the state is entered in an instance of its own.
 */
export function measureState(playing: Instance, path: string): number | undefined {
  if (!inspectNode(playing, path)) return undefined;
  const trial = playing.graph.createInstance();
  try {
    for (const [name, { type }] of playing.graph.parameters) if (type !== "trigger") trial.set(name, playing.get(name));
    trial.useClipSet(playing.clipSet);
    trial.update(0);
    trial.switchTo(path);
    // The first enters it. A nested machine chooses its own state in the next.
    for (let update = 0; update < 3; update++) trial.update(0);
    const { duration = 0, speed = 1 } = inspectNode(trial, path) ?? {};
    return duration > 0 && speed !== 0 ? duration / Math.abs(speed) : undefined;
  } catch {
    // The runtime refuses a state that cannot run. The Problems panel says why.
    return undefined;
  } finally {
    trial.dispose();
  }
}

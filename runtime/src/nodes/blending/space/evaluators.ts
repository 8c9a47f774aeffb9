import { field } from "../../../format/fields/fields.ts";
import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import type { RootPathMeasures } from "../../../rig/clips/root-path.ts";

const labels = {
  none: "None",
  "move-speed": "Move speed",
  "front-back-velocity": "Front-back velocity",
  "left-right-velocity": "Left-right velocity",
  "travel-distance": "Travel distance",
  "travel-direction": "Travel direction",
  "travel-slope": "Travel slope",
  "turn-angle": "Turn angle",
  "turn-speed": "Turn speed",
};

export type Evaluator = keyof typeof labels;

/** The character's right is −X. Angles are in radians, and positive to the right. */
const formulas: Readonly<Record<Exclude<Evaluator, "none">, (travel: RootPathMeasures, seconds: number) => number>> = {
  "move-speed": ({ pathLength }, seconds) => pathLength / seconds,
  "front-back-velocity": ({ displacement: [, , z] }, seconds) => z / seconds,
  "left-right-velocity": ({ displacement: [x] }, seconds) => (0 - x) / seconds,
  "travel-distance": ({ displacement }) => Math.hypot(...displacement),
  "travel-direction": ({ displacement: [x, , z] }) => Math.atan2(0 - x, z),
  "travel-slope": ({ slope }) => slope,
  "turn-angle": ({ turn }) => 0 - turn,
  "turn-speed": ({ turn }, seconds) => (0 - turn) / seconds,
};

export function evaluatorField(axis: string) {
  const help = "Measures each clip's position from its root motion. A typed position overrides it.";
  return field.choice<Evaluator>(`${axis}Evaluator`, help, "none", labels);
}

export function evaluate(evaluator: Evaluator, player: ClipPlayer): number | undefined {
  if (evaluator === "none") return undefined;
  return player.duration > 0 ? formulas[evaluator](player.measures, player.duration) : 0;
}

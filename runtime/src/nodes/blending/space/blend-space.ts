import { field, type Values } from "../../../format/fields/fields.ts";
import type { InputPort } from "../../../format/ports.ts";
import type { Behaviour, NodeBuilder } from "../../../graph/node/definition.ts";
import { isShown } from "../../../graph/playback/pose-link.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { clearRootMotion } from "../../../graph/playback/root-motion.ts";
import { syncMode } from "../../../format/fields/sync-fields.ts";
import { ClipMix } from "../../shared/clip-mix.ts";
import { holdingRoot, inPlace, inPlaceInput } from "../../shared/in-place.ts";
import type { Picks } from "../../shared/mix-clock.ts";
import { retarget } from "../../shared/retarget.ts";
import type { WideJoints } from "../../shared/wide-joints.ts";
import type { Sample } from "./samples.ts";

export const spaceAttributes = {
  syncMode: { ...syncMode, default: "full-clip" as typeof syncMode.default },
  syncLeaderMotion: field.reference(
    "Sync Leader Motion",
    "The clip whose markers lead. The first, if none is chosen.",
    "clip",
  ),
  eventFilterMode: field.choice("Event Filter Mode", "Whose events reach the game.", "most-active-motion-only", {
    "most-active-motion-only": "Most active motion only",
    "all-currently-active-motions": "All currently active motions",
    none: "None",
  }),
  loop: field.boolean("Loop", "Starts again at the end. Otherwise the last frames are held.", true),
  playSpeed: field.number("Play Speed", "Scales time. 0 freezes it.", 1, { min: 0, max: 100, step: 0.05 }),
  retarget,
  inPlace,
};

export const spaceInputs = {
  playSpeed: { type: "float", label: "Play Speed", help: "Replaces the attribute.", attribute: "playSpeed" },
  inPlace: inPlaceInput,
} satisfies Record<string, InputPort>;

/** Where a coordinate is read from. An unwired one reads the middle of its samples' range. */
export function coordinateInput(node: NodeBuilder, input: string, samples: readonly Sample[], axis: number): Slot {
  if (node.isWired(input)) return node.input(input);
  const positions = samples.map(({ position }) => position[axis]!);
  node.warnOfInput(
    "unwired-input",
    input,
    `${input.toUpperCase()} is unwired, so it reads the middle of its range. Wire a parameter to it.`,
  );
  return node.slot((Math.min(...positions) + Math.max(...positions)) / 2);
}

/** The behaviour that Blend Space 1D and 2D share. `pick` chooses the clips and their weights. */
export function buildBlendSpace(
  node: NodeBuilder,
  attributes: Values<typeof spaceAttributes>,
  samples: readonly Sample[],
  pick: (state: State, picks: Picks) => void,
  wide?: WideJoints,
): Behaviour {
  const { syncMode: mode, syncLeaderMotion: leader, eventFilterMode, loop } = attributes;
  if (leader !== "" && !samples.some(({ player }) => player.id === leader)) {
    node.warn(
      "unknown-clip",
      ["syncLeaderMotion"],
      "This is not one of the clips that play here, so the first leads. Choose one of them.",
    );
  }
  const mix = new ClipMix(node, samples, { mode, leader });
  const { clock } = mix;
  const [speed, isInPlace] = [node.input("playSpeed"), node.input("inPlace")];
  const out = mix.poseOutput(node);
  const collect = (state: State) => {
    if (mix.hasRootMotion && state[isInPlace] !== 0) clearRootMotion(state, out.travel);
    else if (mix.hasRootMotion) mix.collectRootMotion(state, out);
    mix.fireEvents(state, out, eventFilterMode);
  };
  // Still poses with no root motion or event need picking only when they show. Tools pick in a copy.
  const picksLate = clock.isStill && !mix.hasRootMotion && !mix.hasEvents;
  const picked = (state: State) => {
    if (!picksLate || isShown(state, out)) return state;
    const copy = state.slice() as Float64Array as State;
    pick(copy, mix.picks);
    return copy;
  };
  return {
    measure(state) {
      state[out.loops] = loop ? 1 : 0;
      state[clock.scale] = state[speed];
      if (!picksLate) pick(state, mix.picks);
      clock.measure(state);
    },
    advance(state) {
      if (picksLate && state[out.weight] > 0) pick(state, mix.picks);
      clock.advance(state, out);
    },
    collect: mix.hasRootMotion || mix.hasEvents ? collect : undefined,
    pose: holdingRoot(node, out, (state) => mix.pose(state, out.buffer, wide)),
    curves: (state, curves) => mix.addCurves(state, curves),
    clips: (state) => mix.clipWeights(picked(state)),
    travelSpeed: (state) => (state[isInPlace] === 0 ? mix.travelSpeed(state) : 0),
  };
}

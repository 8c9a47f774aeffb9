import { field } from "../../format/fields/fields.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import { deltaOfMix, isShown } from "../../graph/playback/pose-link.ts";
import { EPSILON, type Slot, type State } from "../../graph/state/state.ts";
import { mixRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { eventFilterMode, syncMode } from "../../format/fields/sync-fields.ts";
import { poseOutput } from "../shared/ports.ts";
import { poseSeries } from "../shared/pose-series.ts";
import { PosePair } from "../../graph/blending/pose-pair.ts";

const posePorts = Object.keys(poseSeries);

function spread(count: number, first: number, last: number): number[] {
  return Array.from({ length: count }, (_, index) => first + ((last - first) * index) / Math.max(1, count - 1));
}

/** One threshold per wired pose: evenly from 0 to 1 if none is given, and the last again where they run out. */
function thresholdsFor(count: number, given: readonly number[]): number[] {
  return spread(count, 0, 1).map((even, index) => given[index] ?? given.at(-1) ?? even);
}

/** A pose keeps its threshold. A new one goes midway between its neighbours, or at an end copies its neighbour. */
function rewired(given: readonly number[], before: readonly string[], after: readonly string[]): number[] {
  if (given.length === 0) return [];
  const former = thresholdsFor(before.length, given);
  const kept = after.map((port) => former[before.indexOf(port)]);
  return kept.map((own, index) => {
    const lower = kept.slice(0, index).findLast((each) => each !== undefined);
    const upper = kept.slice(index).find((each) => each !== undefined);
    return own ?? ((lower ?? upper ?? 0) + (upper ?? lower ?? 0)) / 2;
  });
}

function checkedThresholds(node: NodeBuilder, count: number, given: readonly number[]): Float64Array {
  const thresholds = Float64Array.from(thresholdsFor(count, given));
  for (let index = 1; index < count; index++) {
    const previous = thresholds[index - 1]!;
    if (thresholds[index]! > previous) continue;
    const message = `This is not above the threshold before it, ${previous}, so the pose jumps there. Raise it.`;
    node.warn("same-position", index < given.length ? ["thresholds", index] : ["thresholds"], message);
    thresholds[index] = previous;
  }
  return thresholds;
}

/** Writes the indices of the two poses that the value lies between, which are the same for a pose that stands alone. */
function pickPair(state: State, value: Slot, thresholds: Float64Array, pair: Slot, balance: Slot): void {
  let upper = 0;
  while (upper < thresholds.length - 1 && state[value] > thresholds[upper]!) upper++;
  const span = upper > 0 ? thresholds[upper]! - thresholds[upper - 1]! : 0;
  const part = span > 0 ? (state[value] - thresholds[upper - 1]!) / span : 1;
  state[pair] = part > 1 - EPSILON ? upper : upper - 1;
  state[pair + 1] = part < EPSILON ? upper - 1 : upper;
  state[balance] = state[pair] === state[pair + 1] ? 0 : part;
}

const posesAmong = (wired: readonly string[]) => wired.filter((port) => posePorts.includes(port));

export const blendN = defineNode({
  type: "blend-n",
  name: "Blend N",
  tab: "Blending",
  keywords: ["blend multi", "threshold", "1D blend tree"],
  help: "Mixes the two of up to ten poses whose thresholds a weight lies between.",
  canDisable: true,
  attributes: {
    thresholds: field.list(
      "Thresholds",
      "For each wired pose in turn, the weight at which it stands alone. Empty spreads them from 0 to 1.",
      field.number("Threshold", "The weight at which this pose stands alone.", 0, { step: 0.1 }),
    ),
    syncMode,
    eventFilterMode,
  },
  ports: {
    inputs: {
      ...poseSeries,
      weight: { type: "float", label: "Weight", help: "Where to play, in the units of the thresholds." },
    },
    outputs: poseOutput("One pose, or a mix of two."),
  },
  onRewire: ({ thresholds }, before, after) => ({
    thresholds: rewired(thresholds, posesAmong(before), posesAmong(after)),
  }),
  actions: {
    "Evenly Distribute": {
      help: "Spaces the inner thresholds evenly between the first and the last.",
      apply({ thresholds }, wired) {
        const present = thresholdsFor(posesAmong(wired).length, thresholds);
        return { thresholds: spread(present.length, present[0] ?? 0, present.at(-1) ?? 1) };
      },
    },
  },
  build(node) {
    const inputs = posePorts.flatMap((port) => node.poseInput(port) ?? []);
    if (inputs.length === 0) return {};
    const thresholds = checkedThresholds(node, inputs.length, node.attributes.thresholds);
    const value = node.isWired("weight") ? node.input("weight") : node.slot(thresholds[0]!);
    const [picked, balance, rest] = [node.slot(0, 0), node.slot(0), node.slot(1)];
    const pair = new PosePair(node, { ...node.attributes, balance, leaderShare: rest, followerShare: balance });
    if (pair.isSynced) for (const port of posePorts) node.syncs(port);

    const hasRootMotion = inputs.some((input) => input.travel !== node.noTravel);
    const travel = hasRootMotion ? node.slot(...NO_ROOT_MOTION) : undefined;
    const out = node.poseOutput({ timing: pair.timing, travel, delta: deltaOfMix(inputs), over: inputs[0] });
    const first = (state: State) => inputs[state[picked] | 0]!;
    const second = (state: State) => inputs[state[picked + 1]! | 0]!;
    const { poses } = node;
    return {
      measure(state) {
        pickPair(state, value, thresholds, picked, balance);
        state[rest] = 1 - state[balance];
        pair.measure(state, first(state), second(state));
      },
      advance(state) {
        const a = first(state);
        const b = second(state);
        pair.advance(state, out, a, b);
        for (let index = 0; pair.isSynced && index < inputs.length; index++) {
          const other = inputs[index]!;
          if (other !== a && other !== b) pair.keepInStep(state, out, a, b, other);
        }
      },
      collect: hasRootMotion
        ? (state) => mixRootMotion(state, out.travel, first(state).travel, second(state).travel, balance)
        : undefined,
      pose(state) {
        const a = first(state);
        const b = second(state);
        if (a !== b && isShown(state, a) && isShown(state, b))
          poses.blend(state, out.buffer, a.buffer, b.buffer, balance);
        else poses.copy(out.buffer, isShown(state, a) ? a.buffer : isShown(state, b) ? b.buffer : poses.bind);
      },
    };
  },
});

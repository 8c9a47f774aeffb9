import { field, type Values } from "../../format/fields/fields.ts";
import type { ClipPlayer } from "../../graph/clips/clip-player.ts";
import { advanceClock } from "../../graph/playback/clock.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import type { PhaseRange, PoseLink } from "../../graph/playback/pose-link.ts";
import { EPSILON, ONE, type Slot, type State, type Step } from "../../graph/state/state.ts";
import { clearRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { ClipChooser, indexingMode } from "../shared/clip-chooser.ts";
import { holdingRoot, inPlace, inPlaceInput } from "../shared/in-place.ts";
import { poseOutput } from "../shared/ports.ts";
import { retarget } from "../shared/retarget.ts";

const entry = field.record("Clip", "A clip to play.", {
  clip: field.required(field.reference("Clip", "The clip.", "clip")),
  weight: field.number("Weight", "How likely it is to be chosen at random.", 1, { min: 0, max: 1e6, step: 0.1 }),
});

const attributes = {
  clips: field.list("Clips", "The clip to play, or several to choose from.", entry),
  loop: field.boolean("Loop", "Starts again at the end. Otherwise the last frame is held.", true),
  playSpeed: field.number("Play Speed", "Scales time. Below 0 it plays backward.", 1, {
    min: -100,
    max: 100,
    step: 0.05,
  }),
  reverse: field.boolean("Reverse", "Plays from the end to the start.", false),
  mirrorMotion: field.boolean("Mirror Motion", "Swaps left and right, by the graph's mirror pairs.", false),
  retarget,
  inPlace,
  motionExtraction: field.boolean(
    "Motion Extraction",
    "Off leaves the movement in the pose, with no root motion.",
    true,
  ),
  emitEvents: field.boolean("Emit Events", "Off silences the clip's events.", true),
  indexingMode,
  nextMotionAfterLoop: field.boolean("Next Motion After Loop", "Chooses a clip afresh each time one ends.", false),
  rewindOnZeroWeight: field.boolean(
    "Rewind On Zero Weight",
    "With Loop off, waits at the start while it has no weight.",
    false,
  ),
};

/** The steps that choose a clip and move its clock, and the range whose events are heard. */
function clockSteps(
  node: NodeBuilder,
  settings: Values<typeof attributes>,
  out: PoseLink,
  chooser: ClipChooser,
  players: readonly ClipPlayer[],
  laps: Slot,
) {
  const { loop, nextMotionAfterLoop } = settings;
  const play: Step = (state) => {
    advanceClock(state, out);
    const to = state[out.to];
    if (to > 0 && to < 1) return;
    if (to > state[out.from]) state[laps] += Math.floor(to);
    else if (to < state[out.from]) state[laps] += Math.floor(1 - to) - Number(state[out.from] === 0);
  };
  if (loop && players.length === 1) return { advance: play, heard: out };
  const rewinds = settings.rewindOnZeroWeight && !loop;
  const begun = node.save("", node.state("begun", 0), "flag");
  const ended = node.state("ended", 0);
  const switched = node.state("switched", 0);
  if (nextMotionAfterLoop) for (const flag of [ended, switched]) node.save("", flag, "flag");
  const heard: PhaseRange = nextMotionAfterLoop ? { from: node.slot(0), to: node.slot(0), wraps: out.wraps } : out;
  const measure: Step = (state) => {
    if (!chooser.hasChosen(state)) chooser.chooseNext(state);
    else if (nextMotionAfterLoop && state[ended] !== 0) {
      chooser.chooseNext(state);
      state[begun] = state[ended] = 0;
      state[switched] = 1;
    }
    const player = players[state[chooser.chosen] | 0]!;
    state[out.duration] = player.duration;
    state[out.markers] = player.markers;
    // A clip that is played once and sets off backward starts from its end, or it would have nothing to play.
    if ((!loop || nextMotionAfterLoop) && state[begun] === 0) state[out.phase] = state[out.speed] < 0 ? 1 : 0;
  };
  const advance: Step = (state) => {
    if (rewinds && state[out.share] < EPSILON) {
      state[out.from] = state[out.to] = state[out.phase] = state[out.speed] < 0 ? 1 : 0;
      state[begun] = 0;
    } else play(state);
    const to = state[out.to];
    state[heard.from] = state[out.from];
    state[heard.to] = to;
    if (to === state[out.from]) return;
    if (nextMotionAfterLoop) {
      // What runs over the end belongs to the next clip, which is heard from its start wherever sync has put it.
      if (state[switched] !== 0) state[heard.from] = to > state[out.from] ? 0 : 1;
      state[heard.to] = Math.max(0, Math.min(1, to));
      state[switched] = 0;
    }
    state[begun] = 1;
    state[ended] = to >= 1 || to <= 0 ? 1 : 0;
  };
  return { measure, advance, heard };
}

export const motion = defineNode({
  type: "motion",
  name: "Motion",
  tab: "Sources",
  keywords: ["animation", "clip", "sequence player", "play animation", "random player"],
  help: "Plays a clip.",
  canBeState: true,
  canDisable: true,
  attributes,
  ports: {
    inputs: {
      playSpeed: { type: "float", label: "Play Speed", help: "Replaces the attribute.", attribute: "playSpeed" },
      inPlace: inPlaceInput,
    },
    outputs: {
      ...poseOutput("The clip's pose."),
      motion: { type: "motion", label: "Motion", help: "The chosen clip, for Motion Frame." },
    },
  },
  build(node) {
    const { clips, loop, reverse, mirrorMotion, motionExtraction, emitEvents } = node.attributes;
    const mirror = mirrorMotion && node.reflection(false) !== undefined;
    const skipRetargeting = !node.attributes.retarget;
    const options = { reverse, mirror, skipRetargeting, keepTravel: !motionExtraction, silent: !emitEvents };
    const found = clips.flatMap(({ clip, weight }, listed) => {
      const player = node.clip(clip, ["clips", listed, "clip"], options);
      return player ? [{ player, weight, listed }] : [];
    });
    if (clips.length === 0) node.warn("no-clips", ["clips"], "With no clip it gives the bind pose. Add a clip.");
    const players = found.map(({ player }) => player);
    const [first] = players;
    if (!first) return {};

    const chooser = new ClipChooser(
      node,
      found.map(({ weight }) => weight),
      players.map(({ id }) => id),
      node.attributes.indexingMode,
    );
    const chosen = players.length === 1 ? () => first : (state: State) => players[state[chooser.chosen] | 0]!;
    const laps = node.state("laps", 0);
    node.motionOutput({
      chosen: chooser.chosen,
      laps,
      isComplete: found.length === clips.length,
      players: (other, theirs) =>
        found.map(
          ({ player, listed }) => other.clip(player.id, ["clips", listed], { mirror, skipRetargeting, ...theirs })!,
        ),
    });
    const hasRootMotion = players.some((player) => player.travels);
    const phase = node.save("", node.state("phase", 0), "share");
    node.save("", laps, "amount");
    const out = node.poseOutput({
      timing: {
        duration: node.slot(first.duration),
        speed: node.input("playSpeed"),
        phase,
        loops: node.slot(Number(loop)),
        follows: ONE,
        markers: node.slot(first.markers),
      },
      travel: hasRootMotion ? node.slot(...NO_ROOT_MOTION) : undefined,
      delta: first.delta,
    });
    for (const { player, listed } of found) {
      const leads = players.length > 1 ? (state: State) => chosen(state) === player : undefined;
      node.clipClock(listed, { phase, loops: out.loops, markers: player.markerList, leads });
    }
    const isInPlace = node.input("inPlace");
    const { heard, ...steps } = clockSteps(node, node.attributes, out, chooser, players, laps);
    const collect: Step = (state) => {
      if (hasRootMotion && state[isInPlace] !== 0) clearRootMotion(state, out.travel);
      else if (hasRootMotion) chosen(state).travel(state, out.travel, out);
      chosen(state).fireEvents(state, heard, out, out.weight);
    };
    return {
      ...steps,
      collect: hasRootMotion || players.some((player) => player.hasEvents) ? collect : undefined,
      pose: holdingRoot(node, out, (state) => chosen(state).sample(state, out.buffer, phase)),
      curves: (state, mix) => mix.add(state, chosen(state), phase, ONE),
      clips(state) {
        // Until its state is entered, it has chosen none.
        const playing = found[state[chooser.chosen]];
        return playing ? [{ clip: playing.player.id, listed: playing.listed, weight: 1, phase: state[phase] }] : [];
      },
    };
  },
});

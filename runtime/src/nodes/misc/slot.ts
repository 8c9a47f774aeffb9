import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { Inertializer } from "../../graph/blending/inertializer.ts";
import { VelocitySmoother } from "../../graph/blending/velocity-smoother.ts";
import { forwardRequest, isShown, timingOf } from "../../graph/playback/pose-link.ts";
import { EPSILON, type Step } from "../../graph/state/state.ts";
import {
  addRootMotion,
  clearRootMotion,
  copyRootMotion,
  followOnGround,
  LEAP,
  LIFT,
  mixRootMotion,
  NO_ROOT_MOTION,
} from "../../graph/playback/root-motion.ts";
import { compileSections, sectionsField } from "../shared/clip-sections.ts";
import { OneOff } from "../shared/one-off.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { rootShareOf } from "../shared/two-pose-blend.ts";

const seconds = { min: 0, step: 0.05, unit: "s" };

export const slot = defineNode({
  type: "slot",
  name: "Slot",
  tab: "Misc",
  keywords: ["montage", "one shot", "play from code"],
  help: "Lets game code play a one-off clip over its input, with play().",
  canDisable: true,
  bypass: "pose",
  attributes: {
    clips: field.list(
      "Clips",
      "The clips that code may play here. They are listed so that they can be baked beforehand.",
      field.record("Clip", "A clip.", {
        clip: field.required(field.reference("Clip", "The clip.", "clip")),
        sections: sectionsField,
      }),
    ),
    fadeIn: field.number("Fade In", "How long a clip takes to appear, unless code says otherwise.", 0.15, seconds),
    fadeOut: field.number("Fade Out", "How long it takes to go, ending as the clip ends.", 0.2, seconds),
    mask: field.mask("Mask", "The joints that a clip takes over, unless code names another mask. Empty means all."),
  },
  ports: {
    inputs: { pose: poseInput("Input Pose", "What shows while no clip plays. It keeps running underneath.") },
    outputs: poseOutput("The input, with the clip over it."),
  },
  build(node) {
    const { attributes, poses } = node;
    const input = node.poseInput("pose") ?? node.bindPose();
    const entries = attributes.clips.flatMap(({ clip, sections }, listed) => {
      const player = node.clip(clip, ["clips", listed, "clip"]);
      return player ? { player, sections: compileSections(node, player, sections, listed) } : [];
    });
    const masks = [node.mask(attributes.mask, ["mask"]), ...node.maskNames.map((name) => node.mask(name, []))];
    const rootShares = Float64Array.from(masks, (mask) => rootShareOf(node, mask));
    const out = node.poseOutput({
      timing: timingOf(input),
      travel: node.slot(...NO_ROOT_MOTION),
      delta: input.delta,
      over: input,
    });
    const sampled = node.scratchPose();
    const inertializer = new Inertializer(node);
    const smoother = entries.some(({ player }) => player.travels)
      ? new VelocitySmoother(node, inertializer)
      : undefined;
    const oneOff = new OneOff(node, entries, attributes, inertializer);
    const { clock, weight } = oneOff;
    const [share, clipRootMotion] = [node.slot(0), node.slot(...NO_ROOT_MOTION)];
    const part = node.slot(...NO_ROOT_MOTION);
    const collectRange: Step = (state) => {
      const player = oneOff.player(state)!;
      player.travel(state, part, clock.range);
      followOnGround(state, clipRootMotion, part);
      state[clipRootMotion + 1]! += state[part + 1]!;
      state[clipRootMotion + LEAP]! += state[part + LEAP]!;
      state[clipRootMotion + LIFT] = state[part + LIFT]!;
      if (!oneOff.isStopping(state)) player.fireEvents(state, clock.range, out, share);
    };
    node.offerSlot(oneOff);
    node.activity((state) => oneOff.abandon(state));
    return {
      advance(state) {
        forwardRequest(state, input, out);
        oneOff.advance(state);
        inertializer.advance(state);
      },
      collect(state) {
        copyRootMotion(state, out.travel, input.travel);
        const player = oneOff.player(state);
        if (!player) return;
        // The fade ends with the clip, whose last events must not be lost to it.
        state[share] = state[out.weight] * Math.max(EPSILON, state[weight]);
        clearRootMotion(state, clipRootMotion);
        oneOff.replayStep(state, collectRange);
        const rootShare = rootShares[oneOff.mask(state)]!;
        state[share] = state[weight] * rootShare;
        (player.delta ? addRootMotion : mixRootMotion)(state, out.travel, out.travel, clipRootMotion, share);
        // The fade takes no height from a climb, over it or under it.
        state[out.travel + LEAP] = state[input.travel + LEAP]! + state[clipRootMotion + LEAP]! * rootShare;
        if (inertializer.cutsNow(state)) smoother?.start(state, true);
        smoother?.apply(state, out.travel);
        smoother?.remember(state, out.travel);
        oneOff.endIfOver(state);
      },
      pose(state) {
        if (inertializer.recall(state, out.buffer)) return;
        poses.copy(out.buffer, isShown(state, input) ? input.buffer : poses.bind);
        const player = oneOff.player(state);
        player?.sample(state, sampled, clock.phase);
        if (player?.delta) poses.add(state, out.buffer, out.buffer, sampled, weight, masks[oneOff.mask(state)]);
        else if (player) poses.layer(state, out.buffer, out.buffer, sampled, weight, masks[oneOff.mask(state)]);
        inertializer.apply(state, out.buffer, undefined);
        if (player || inertializer.isRunning(state)) inertializer.remember(state, out.buffer);
        else inertializer.forget(state);
      },
      inertializer,
      curves(state, mix) {
        const player = oneOff.player(state);
        if (player?.delta) mix.add(state, player, clock.phase, weight);
        else if (player && masks[oneOff.mask(state)]) mix.layer(state, player, clock.phase, weight);
        else if (player) mix.blend(state, player, clock.phase, weight);
      },
      clips(state) {
        const clip = oneOff.player(state)?.id;
        const listed = attributes.clips.findIndex((entry) => entry.clip === clip);
        return clip === undefined ? [] : [{ clip, listed, weight: state[weight], phase: state[clock.phase] }];
      },
    };
  },
});

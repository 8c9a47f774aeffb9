import { quote } from "../../format/diagnostics.ts";
import { field } from "../../format/fields/fields.ts";
import { Inertializer } from "../../graph/blending/inertializer.ts";
import { lastPreparedClip } from "../../graph/compile/prepare-clip.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import { NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { ONE, SHOWS_CUTS } from "../../graph/state/state.ts";
import { footFields, legFields } from "../controllers/kit/leg-joints.ts";
import { poseOutput } from "../shared/ports.ts";
import { findBody } from "./matching/body.ts";
import { ContactLock } from "./matching/contact-lock.ts";
import { Cursor } from "./matching/cursor.ts";
import { Database } from "./matching/database.ts";
import { weightFields } from "./matching/features.ts";
import { listTakes } from "./matching/listed-takes.ts";
import { Matcher } from "./matching/matcher.ts";
import { surveyOf } from "./matching/survey.ts";
import { TakeSampler } from "./matching/take-sampler.ts";

const take = field.record("Take", "A clip to choose frames from.", {
  clip: field.required(field.reference("Clip", "The clip.", "clip")),
});

const seconds = (min: number, max: number) => ({ min, max, step: 0.01, unit: "s" });

const attributes = {
  clips: field.list("Takes", "The clips to choose frames from. They need no cutting or looping.", take),
  hip: footFields.hip,
  leftFoot: footFields.leftFoot,
  rightFoot: footFields.rightFoot,
  tags: field.list(
    "Tags",
    "Names of range events. A stretch inside one plays only while the Tag input names it.",
    field.required(field.text("Tag", "The event's name.")),
  ),
  mirror: field.boolean("Mirror", "Also plays each take with left and right swapped.", true),
  skipGestures: field.boolean("Skip Gestures", "Leaves out T-poses, waves and jumps between the moves.", true),
  lockFeet: field.boolean("Lock Feet", "Keeps planted feet still.", true),
  findFootsteps: field.boolean("Find Footsteps", "Sends leftStep and rightStep for takes that have neither.", true),
  halfLife: field.number("Half-life", "How soon the wanted path follows the inputs.", 0.22, seconds(0.02, 2)),
  searchInterval: field.number("Search Interval", "From one search to the next.", 0.1, seconds(0.02, 1)),
  blendTime: field.number("Blend Time", "How long a jump to another frame is hidden for.", 0.3, seconds(0, 2)),
  pull: field.number("Pull", "How far root motion bends toward the wanted path, as a share of its speed.", 0.4, {
    min: 0,
    max: 2,
    step: 0.05,
  }),
  slowestRate: field.number("Slowest Rate", "How far takes slow down to fit the velocity.", 0.65, {
    min: 0.25,
    max: 1,
    step: 0.05,
  }),
  fastestRate: field.number("Fastest Rate", "How far they speed up.", 1.2, { min: 1, max: 3, step: 0.05 }),
  weights: field.record("Weights", "How much each feature counts in the search.", weightFields),
  leftToe: { ...footFields.leftToe, help: "The ball of the left foot. With none, it is found from the foot." },
  rightToe: footFields.rightToe,
  ...legFields,
};

/** With less, there is hardly a start, a stop and a stride to choose from. */
const FEWEST_SECONDS = 5;

function warnOfGaps(node: NodeBuilder, { takes, selections }: Database, tags: readonly string[]): void {
  const seconds = takes.reduce((sum, { count, step }) => sum + (count - 1) * step, 0);
  if (takes.length === 1 && seconds < FEWEST_SECONDS) {
    const message = `One take of ${seconds.toFixed(1)} s is too little to follow the velocity. Add takes that stand, start, stop and turn.`;
    node.warn("few-takes", ["clips"], message);
  }
  if (selections[0]!.isAllExcluded)
    node.warn("few-takes", ["clips"], "Every frame is excluded, so all play. Shorten the ranges.");
  for (const [index, tag] of tags.entries()) {
    const message = `No take has a range event ${quote(tag)} that can play, so the untagged frames do. Add one, or remove the tag.`;
    if (selections[index + 1]!.isStandIn) node.warn("unknown-event", ["tags", index], message);
  }
}

export const motionMatching = defineNode({
  type: "motion-matching",
  name: "Motion Matching",
  tab: "Sources",
  keywords: ["pose search", "mocap", "motion capture", "takes", "locomotion"],
  help: "Plays whichever frames of some takes best follow a velocity.",
  canBeState: true,
  canDisable: true,
  attributes,
  ports: {
    inputs: {
      velocity: { type: "vector3", label: "Velocity", help: "Where to go, in world space and metres a second." },
      facing: {
        type: "vector3",
        label: "Facing",
        help: "A direction in world space. At zero, it faces where it goes.",
      },
      tag: { type: "string", label: "Tag", help: "One of the Tags. With any other text, the untagged frames play." },
    },
    outputs: poseOutput("The matched pose, with the root motion that moves the character."),
  },
  build(node) {
    const settings = node.attributes;
    const { clips, tags } = settings;
    if (clips.length === 0) node.warn("no-clips", ["clips"], "With no take it gives the bind pose. Add some.");
    const reflect = settings.mirror && clips.length > 0 ? node.reflection(false) : undefined;
    const takes = listTakes(
      node,
      clips.map(({ clip }) => clip),
      tags,
      reflect !== undefined,
    );
    if (takes.length === 0) return {};

    const body = findBody(node);
    const scratch = node.scratchPose();
    const database = Database.of(
      {
        takes: takes.map(({ player, labels }) => ({
          survey: surveyOf(node, player, body, scratch),
          duration: player.duration,
          labels,
        })),
        tags: tags.length,
        mirrors: reflect !== undefined,
        skipsGestures: settings.skipGestures,
        weights: settings.weights,
      },
      node.poses.allocations,
    );
    warnOfGaps(node, database, tags);
    const cursor = new Cursor(
      node,
      database,
      takes.map(({ player }) => player.id),
    );
    // With no duration, no clip follows it and no transition waits for a take's end. The phase is for tools.
    const out = node.poseOutput({ timing: { phase: cursor.phase }, travel: node.slot(...NO_ROOT_MOTION) });
    // Its jumps are hidden from the nodes after it too, which see one smooth motion.
    const inertializer = new Inertializer(node, []);
    const { registry } = lastPreparedClip.get(node.world)!;
    const tagTexts = tags.flatMap((tag) => registry.numbersOf(tag));
    const matcher = new Matcher(node, { body, takes, tagTexts, database, cursor, inertializer, out }, settings);
    const sampler = new TakeSampler(node, body, takes, cursor, reflect);
    const legs = settings.lockFeet ? body.legs : undefined;
    const lock = legs && new ContactLock(node, body, legs, cursor, matcher.steering.stride);
    return {
      collect: (state) => matcher.collect(state),
      pose(state) {
        const showsCuts = state[SHOWS_CUTS] | 0;
        state[SHOWS_CUTS] = 0;
        if (!inertializer.recall(state, out.buffer)) {
          sampler.sample(state, out.buffer);
          inertializer.apply(state, out.buffer, undefined);
          inertializer.remember(state, out.buffer);
        }
        lock?.plant(state, out.buffer);
        state[SHOWS_CUTS] = showsCuts;
      },
      curves(state, mix) {
        cursor.read(state);
        const { player, mirrored } = takes[cursor.index]!;
        mix.add(state, cursor.side < 0 ? mirrored! : player, cursor.phase, ONE);
      },
      inertializer,
      clips(state) {
        cursor.read(state);
        const { player, listed } = takes[cursor.index]!;
        return cursor.hasBegun(state) ? [{ clip: player.id, listed, weight: 1, phase: state[cursor.phase] }] : [];
      },
    };
  },
});

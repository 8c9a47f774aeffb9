import { quote } from "../../format/diagnostics.ts";
import { field } from "../../format/fields/fields.ts";
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import { feed } from "../../graph/instance/feed.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { RAGDOLL_FEED } from "../../graph/state/feeds.ts";
import type { Slot } from "../../graph/state/state.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";
import type { Rig } from "../../rig/rig.ts";
import { controller, fullPoseInput, readWeight } from "../controllers/kit/controller.ts";
import { Frame, JointFrame } from "../controllers/kit/frame.ts";
import { Real, WHOLE } from "../controllers/kit/geometry.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";

/** Its feed starts with one of these. The joints follow, and then the morphs. */
const EMPTY = 0;
const JOINTS = 1;
const JOINTS_AND_MORPHS = 2;

const NO_POSE = /* @__PURE__ */ Float64Array.of(EMPTY);
const share = /* @__PURE__ */ new Real();
const feedSize = ({ joints, morphs }: Rig) => 1 + LOCAL_POSE_STRIDE * joints.length + morphs.length;

export const externalPose = defineNode({
  type: "external-pose",
  name: "External Pose",
  tab: "Sources",
  keywords: ["pose snapshot", "tracking", "live link", "custom pose", "from code"],
  help: "A pose that game code fills with setExternalPose. Until it does, the input shows.",
  canBeState: true,
  canDisable: true,
  bypass: "pose",
  attributes: { mask: field.mask("Mask", "The joints and morph targets that take the game's pose. By default, all.") },
  ports: {
    inputs: {
      pose: poseInput("Input Pose", "What shows under the game's pose. Unwired, it is the bind pose."),
      weight: { type: "float", label: "Weight", help: "From 0, the input, to 1, the game's pose.", default: 1 },
    },
    outputs: poseOutput("The game's pose."),
  },
  build(node) {
    const { rig, poses, world } = node;
    const size = feedSize(rig);
    const slot = node.memory("pose", new Float64Array(size));
    world.feeds.set(node.path, { slot, size });
    world.movesJointsFreely = true;
    const input = fullPoseInput(node) ?? node.bindPose();
    const mask = node.mask(node.attributes.mask, ["mask"]);
    for (const name of new Set(rig.morphs.map((morph) => morph.name))) node.morphs(name, []);
    const frames = rig.joints.map((_, joint) => new JointFrame(poses.heap, joint, new Frame()));
    const [given, weight] = [node.scratchPose(), node.input("weight")];
    const [amount, firstMorph] = [node.slot(0), slot + 1 + LOCAL_POSE_STRIDE * frames.length];
    return controller(node, input, {
      solve(state, pose) {
        if (state[slot] === EMPTY || !readWeight(share, state, weight)) return;
        poses.copy(given, pose);
        for (let joint = 0; joint < frames.length; joint++) {
          const frame = frames[joint]!;
          const at = slot + 1 + LOCAL_POSE_STRIDE * joint;
          frame.localPosition.load(state, at);
          frame.localRotation.load(state, at + 3);
          frame.localScale.load(state, at + 7);
          frame.writePosition(given, WHOLE);
          frame.writeRotation(given, WHOLE);
          frame.writeScale(given, WHOLE);
        }
        for (let morph = 0; state[slot] === JOINTS_AND_MORPHS && morph < rig.morphs.length; morph++)
          poses.setMorph(state, given, morph, (firstMorph + morph) as Slot);
        state[amount] = share.value;
        poses.blend(state, pose, pose, given, amount, mask);
      },
    });
  },
});

const rows = /* @__PURE__ */ new WeakMap<Rig, Float64Array>();

function checkLength(numbers: ArrayLike<number>, length: number, what: string, like: string): void {
  if (numbers?.length !== length)
    throw new RangeError(
      `${what} needs ${length} numbers, and not ${quote(numbers?.length)}. Lay it out as ${like} is.`,
    );
}

/**
 * Fills an External Pose node, or with undefined empties it. The numbers are copied, and show from the next pose on.
 * It throws, and changes nothing, if there are too few or too many, or if one is not finite.
 *
 * @param pose Laid out as `localPose()` is.
 * @param morphWeights Laid out as `morphWeights()` is. Without them, the node's input keeps its own.
 * @example
 * setExternalPose(hero, "Frozen", hero.localPose());
 */
export function setExternalPose(
  instance: Instance,
  path: string,
  pose: ArrayLike<number> | undefined,
  morphWeights?: ArrayLike<number>,
): void {
  instance.nameObserver?.willUse("External Pose node", path);
  const { feeds } = instance.program.registry.world;
  if (path === RAGDOLL_FEED || !byName(feeds, path)) refusePath(instance, path);
  const name = feeds.has(path) ? path : path.normalize();
  if (pose === undefined) return void feed(instance, name, NO_POSE);
  const { rig } = instance.graph;
  checkLength(pose, LOCAL_POSE_STRIDE * rig.joints.length, "The pose", "localPose()");
  if (morphWeights) checkLength(morphWeights, rig.morphs.length, "The list of morph weights", "morphWeights()");
  const row = rows.get(rig) ?? rows.set(rig, new Float64Array(feedSize(rig))).get(rig)!;
  row[0] = morphWeights ? JOINTS_AND_MORPHS : JOINTS;
  row.set(pose, 1);
  if (morphWeights) row.set(morphWeights, 1 + pose.length);
  else row.fill(0, 1 + pose.length);
  for (let at = 1; at < row.length; at++) if (!Number.isFinite(row[at])) refuseNumber(rig, at - 1);
  feed(instance, name, row);
}

function refusePath({ program }: Instance, path: string): never {
  const paths = [...program.registry.world.feeds.keys()].filter((name) => name !== RAGDOLL_FEED);
  return refuseName("The graph has no External Pose node", path, paths);
}

function refuseNumber({ joints, morphs }: Rig, at: number): never {
  const { name } = joints[Math.floor(at / LOCAL_POSE_STRIDE)] ?? morphs[at - LOCAL_POSE_STRIDE * joints.length]!;
  throw new RangeError(`The pose has a number that is not finite, at ${quote(name)}. Pass finite numbers.`);
}

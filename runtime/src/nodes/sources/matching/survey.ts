// All that matching needs to know of a take's poses. It is in whole numbers and `pack` stores it, so that a packed graph
// chooses the very frames that its source does.
import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { type State, StateLayout } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import { Quat, Vec } from "../../controllers/kit/geometry.ts";
import { JointFrames } from "../../controllers/kit/joint-frames.ts";
import type { MatchedBody } from "./body.ts";
import { ClipPath } from "./clip-path.ts";

export const FRAME_RATE = 30;
/** So many steps make the body's size, or a radian. */
export const SURVEY_STEPS = 1024;
const LARGEST = 2 ** 28;

/** The channels. A position takes three: x, y and z in the studio. */
export const HIP = 0;
/** The left one, then the right. Their heights are above where they rest. */
export const HEELS = 3;
export const BALLS = 9;
/** Of the hip. It is never wrapped. */
export const HEADING = 15;
/** How far the higher hand is above the hip. */
export const HAND_HEIGHT = 16;
export const CHANNELS = 17;

/** Frame after frame. They are evenly spaced, from the clip's start to its end. */
export type Survey = Int32Array;

function frameCount(duration: number): number {
  return 1 + Math.round(duration * FRAME_RATE);
}

export interface SurveyUse {
  /** Tells the joints that it follows. */
  readonly key: string;
  readonly survey: Survey;
}

/** The survey that each use of a clip went by, for `pack`. */
export const surveysInUse = /* @__PURE__ */ new WeakMap<ClipPlayer, SurveyUse>();

function measure(node: NodeBuilder, clip: ClipPlayer, body: MatchedBody, pose: Address): Survey {
  const { poses } = node;
  const frames = frameCount(clip.duration);
  const survey = new Int32Array(frames * CHANNELS);
  const space = new JointFrames(node);
  const hip = space.frame(body.hip);
  const pointOn = (joint: number, offset?: Vector3, rest = 0) => ({
    frame: space.frame(joint),
    offset: new Vec(offset),
    rest,
  });
  const feet = [
    ...body.feet.map(({ ankle, sole }) => pointOn(ankle, sole.heel, sole.heelHeight)),
    ...body.feet.map(({ ankle, sole }) => pointOn(ankle, sole.ball, sole.ballHeight)),
  ];
  // With no feet, the hip stands in for them.
  const points = [
    pointOn(body.hip),
    ...[0, 1, 2, 3].map((at) => feet[at] ?? pointOn(body.hip, undefined, hip.position.y)),
  ];
  const hands = body.hands.map((joint) => space.frame(joint));
  const unbind = new Quat().invert(hip.rotation);

  const layout = new StateLayout();
  const phase = layout.allocate([0]);
  const path = new ClipPath(node, phase, (...initial) => layout.allocate(initial));
  const state = Float64Array.from(layout.initial) as State;
  const phases = Array.from({ length: frames }, (_, frame) => frame / Math.max(1, frames - 1));
  const [point, turn] = [new Vec(), new Quat()];
  const put = (at: number, value: number) => {
    survey[at] = Math.round(Math.max(-LARGEST, Math.min(LARGEST, value * SURVEY_STEPS)));
  };
  let [frame, heading] = [0, 0];
  poses.survey(clip, phases, pose, () => {
    state[phase] = phases[frame]!;
    path.read(state, clip);
    space.readFrames(pose);
    const at = frame++ * CHANNELS;
    for (let index = 0; index < points.length; index++) {
      const { frame, offset, rest } = points[index]!;
      const { x, y, z } = path.toOuter(point, frame.toOuter(point, offset));
      put(at + 3 * index, x / body.size);
      put(at + 3 * index + 1, (y - rest) / body.size);
      put(at + 3 * index + 2, z / body.size);
    }
    turn.multiply(path.rotation, turn.multiply(hip.rotation, unbind));
    const twist = 2 * Math.atan2(turn.y, turn.w);
    heading = twist - 2 * Math.PI * Math.round((twist - heading) / (2 * Math.PI)) || 0;
    put(at + HEADING, heading);
    let highest = (hands[0] ?? hip).position.y;
    for (const { position } of hands) highest = Math.max(highest, position.y);
    put(at + HAND_HEIGHT, (highest - hip.position.y) / body.size);
  });
  return survey;
}

/** @param pose A buffer to work in. */
export function surveyOf(node: NodeBuilder, clip: ClipPlayer, body: MatchedBody, pose: Address): Survey {
  const { scale, rotation } = node.correction;
  const key = [
    body.hip,
    ...body.feet.flatMap(({ ankle, toe, sole }) => [ankle, toe, sole.ballHeight.toFixed(3)]),
    ...[scale, ...rotation].map((part) => +part.toPrecision(4) || 0),
  ].join();
  const surveys = (clip.baked.surveys ??= new Map<string, Survey>());
  if (surveys.get(key)?.length !== frameCount(clip.duration) * CHANNELS)
    surveys.set(key, measure(node, clip, body, pose));
  surveysInUse.set(clip, { key, survey: surveys.get(key)! });
  return surveys.get(key)!;
}

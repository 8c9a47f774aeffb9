// Checks a document's `ragdoll`, and resolves it against the character.
import { readField } from "../../../format/check/read-field.ts";
import { quote } from "../../../format/diagnostics.ts";
import { field } from "../../../format/fields/fields.ts";
import { type BodySettings, ragdollFields, type RagdollSettings } from "../../../format/fields/ragdoll-fields.ts";
import type { Compilation } from "../../../graph/compile/compilation.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { JointFrame } from "../../controllers/kit/frame.ts";
import { FORWARD, Vec } from "../../controllers/kit/geometry.ts";
import type { JointFrames } from "../../controllers/kit/joint-frames.ts";
import { type JointLimits, jointLimits } from "./joint-limits.ts";
import { Rigid } from "./rigid.ts";

const MOST_BODIES = 128;
/** In metres. */
const LEAST_RADIUS = 1e-3;
const FURTHEST_END = 1000;

export interface Capsule {
  readonly from: Vec;
  readonly to: Vec;
  readonly radius: number;
}

export interface Body extends Capsule {
  readonly name: string;
  readonly frame: JointFrame;
  readonly mass: number;
  /** An index into the bodies, or -1 for the top one. */
  readonly parent: number;
  /** Whether its joint is below its parent's, and so goes along with it. */
  readonly isCarried: boolean;
  /** The names of bodies that it does not collide with. */
  readonly passesThrough: readonly string[];
  /** In model space. */
  readonly rest: Rigid;
  readonly limits: JointLimits;
}

interface Rider {
  readonly frame: JointFrame;
  readonly body: number;
  /** From that body. */
  readonly offset: Rigid;
}

export interface RagdollDescription {
  /** Parents come first. */
  readonly bodies: readonly Body[];
  readonly riders: readonly Rider[];
  /** In model space, at rest. */
  readonly front: Vec;
}

interface Listed {
  readonly name: string;
  readonly joint: number;
  readonly settings: BodySettings;
}

function listBodies({ joints, report }: Compilation, { bodies }: RagdollSettings): Listed[] {
  return Object.entries(bodies).flatMap(([name, settings]) => {
    const place = ["ragdoll", "bodies", name];
    const joint = joints.joint(name, place);
    if (report.hasErrorIn(place) || joint === undefined) return [];
    for (const [at, other] of settings.passesThrough.entries()) joints.joint(other, [...place, "passesThrough", at]);
    if (settings.radius < LEAST_RADIUS)
      report.error("invalid-value", [...place, "radius"], "This body has no size. Give it a radius of 0.001 or more.");
    else if ([...settings.from, ...settings.to].some((part) => Math.abs(part) > FURTHEST_END))
      report.error("invalid-value", place, `This body ends over ${FURTHEST_END} m from its joint. Move From and To.`);
    else return { name, joint, settings };
    return [];
  });
}

/** The bodies that hang together, each after its parent. */
function joinBodies({ space, report }: Compilation, listed: readonly Listed[]): [body: Listed, parent?: Listed][] {
  const isComplete = !report.hasErrorIn(["ragdoll"]);
  const parentOf = ({ name, joint, settings: { parent } }: Listed) => {
    const named = listed.find((body) => body.name === parent);
    const names = listed.map((body) => body.name);
    if (parent !== "" && !named && isComplete)
      report.unknown("unknown-joint", ["ragdoll", "bodies", name, "parent"], "The ragdoll has no body", parent, names);
    const above = lineage(space.rig, joint).slice(1);
    return named ?? above.flatMap((each) => listed.filter((body) => body.joint === each))[0];
  };
  const parents = new Map(listed.map((body) => [body, parentOf(body)]));
  const below = (top: Listed): [Listed, Listed?][] => [
    [top, parents.get(top)!],
    ...listed.filter((body) => parents.get(body) === top).flatMap(below),
  ];
  const trees = listed.filter((body) => !parents.get(body)).map(below);
  const [joined = []] = trees.sort((a, b) => b.length - a.length);
  const loose = listed.find((body) => !joined.some(([each]) => each === body));
  if (loose && !report.hasErrorIn(["ragdoll"])) {
    const message = `The body ${quote(loose.name)} is not joined to the rest. Set its Parent, or add a body above it.`;
    report.error("bad-chain", ["ragdoll", "bodies", loose.name], message);
  }
  return joined;
}

/** It leaves out what it reports. `frames` gains every joint that is named. */
export function readRagdoll(compilation: Compilation, data: unknown, frames: JointFrames): RagdollDescription {
  const { report, joints, space } = compilation;
  const read = readField(field.record("Ragdoll", "", ragdollFields), data, ["ragdoll"], report) as RagdollSettings;
  const isTooLarge = Object.keys(read.bodies).length > MOST_BODIES;
  if (isTooLarge)
    report.error("limit-exceeded", ["ragdoll", "bodies"], `A ragdoll has ${MOST_BODIES} bodies at most. Remove some.`);
  const joined = isTooLarge ? [] : joinBodies(compilation, listBodies(compilation, read));
  const restOf = (joint: number) => new Rigid().copy(frames.frame(joint));
  const bodies = joined.map(([{ name, joint, settings }, parent]): Body => {
    const rest = restOf(joint);
    return {
      name,
      frame: frames.frame(joint),
      from: new Vec(settings.from),
      to: new Vec(settings.to),
      radius: settings.radius,
      mass: settings.mass,
      parent: joined.findIndex(([body]) => body === parent),
      isCarried: parent !== undefined && lineage(space.rig, joint).includes(parent.joint),
      passesThrough: settings.passesThrough,
      rest,
      limits: jointLimits(settings, new Rigid().relative(restOf(parent?.joint ?? joint), rest).rotation),
    };
  });
  const names = bodies.map(({ name }) => name);
  const isComplete = !report.hasErrorIn(["ragdoll"]);
  const riders = Object.entries(read.riders).flatMap(([name, carrier]) => {
    const place = ["ragdoll", "riders", name];
    const [joint, body] = [joints.joint(name, place), names.indexOf(carrier)];
    if (body < 0 && isComplete) report.unknown("unknown-joint", place, "The ragdoll has no body", carrier, names);
    if (joint === undefined || body < 0) return [];
    return { frame: frames.frame(joint), body, offset: new Rigid().relative(bodies[body]!.rest, restOf(joint)) };
  });
  const front = new Vec(read.front);
  return { bodies, riders, front: front.normalize() ? front : FORWARD };
}

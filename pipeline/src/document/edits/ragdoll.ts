import type { Rig } from "@animgraph/runtime";
import {
  type BodyReadings,
  centreOf,
  conjugate,
  type Field,
  ragdollFields,
  type RecordField,
  rotate,
  times,
  type Vector3,
} from "@animgraph/runtime/authoring";
import { lineage } from "@animgraph/runtime/fit";
import { asList, asObject, getKey, type JsonObject, withInnerKey, withKey } from "../json.ts";
import type { Edit } from "../model.ts";
import { readValues } from "../nodes/field-values.ts";
import { storedScale } from "../stored-settings.ts";
import { setSetting } from "./settings.ts";

type Body = BodyReadings["settings"];

/** A new body's radius is this share of its bone's length, and its mass this share of its parent's. */
const THICKNESS = 0.25;
const MASS_SHARE = 0.5;
/** In metres. */
const LEAST_RADIUS = 0.005;

/** The ragdoll's bodies as the file has them, by joint. */
export const storedBodies = (settings: JsonObject): JsonObject => asObject(getKey(settings.ragdoll, "bodies"));

export const bodyFields = ragdollFields.bodies.item.fields as Record<keyof Body, Field>;
export const limitFields = (bodyFields.limits as RecordField).fields as Record<keyof Body["limits"], Field>;

export const readRagdollBody = (stored: unknown) => readValues(bodyFields, stored) as Body;

const indexOf = (rig: Rig | undefined, joint: string) => rig?.joints.findIndex(({ name }) => name === joint) ?? -1;

/** The body that a joint's body is joined to, or would be: the one that it names, or else the nearest above it. */
export function parentBodyOf(bodies: JsonObject, joint: string, rig: Rig | undefined): string | undefined {
  const index = indexOf(rig, joint);
  const above = rig && index >= 0 ? lineage(rig, index).map((each) => rig.joints[each]!.name) : [];
  const named = readRagdollBody(getKey(bodies, joint)).parent;
  return [named, ...above.reverse()].find((name) => name !== joint && Object.hasOwn(bodies, name));
}

export function setBody(joint: string, body: unknown): Edit {
  return (model) => setSetting("ragdoll", withInnerKey(model.settings.ragdoll, "bodies", joint, body))(model);
}

export function setBodyKey(joint: string, key: string, value: unknown): Edit {
  return (model) => setBody(joint, withKey(getKey(storedBodies(model.settings), joint), key, value))(model);
}

/** From a joint to the middle of its children, in its own axes. A last joint's bone carries on from its parent's. */
function boneOf(rig: Rig, joint: number): Vector3 {
  const sized = (vector: Vector3, within: number) =>
    (within < 0 ? [] : lineage(rig, within))
      .map((each) => rig.joints[each]!.bind.s)
      .reduce((all, [x, y, z]): Vector3 => [all[0] * x, all[1] * y, all[2] * z], vector);
  const ends = rig.joints.filter(({ parent }) => parent === joint).map(({ bind }) => bind.t);
  if (ends.length > 0) return sized(centreOf(ends), joint);
  const { bind, parent } = rig.joints[joint]!;
  return times(rotate(conjugate(bind.r), sized(bind.t, parent)), 0.5);
}

/** Gives a joint a capsule along its bone, with the default limits. */
export function addBody(joint: string, rig: Rig): Edit {
  return (model) => {
    const [bodies, index] = [storedBodies(model.settings), indexOf(rig, joint)];
    if (index < 0 || Object.hasOwn(bodies, joint)) return model;
    const bone = times(boneOf(rig, index), storedScale(model.settings));
    const parent = readRagdollBody(getKey(bodies, parentBodyOf(bodies, joint, rig) ?? ""));
    const rounded = (value: number) => Number(value.toFixed(3)) + 0;
    const body = {
      from: times(bone, THICKNESS).map(rounded),
      to: times(bone, 1 - THICKNESS).map(rounded),
      radius: rounded(Math.max(LEAST_RADIUS, THICKNESS * Math.hypot(...bone))),
      mass: rounded(MASS_SHARE * parent.mass),
    };
    const riders = withKey(getKey(model.settings.ragdoll, "riders"), joint, undefined);
    const ragdoll = withKey(model.settings.ragdoll, "riders", orNothing(riders));
    return setSetting("ragdoll", withInnerKey(ragdoll, "bodies", joint, body))(model);
  };
}

const orNothing = <Value extends object>(value: Value) => (Object.keys(value).length > 0 ? value : undefined);

/** What was joined to the body, or rode on it, goes to its parent. The last body takes the ragdoll with it. */
export function removeBody(joint: string, rig: Rig | undefined): Edit {
  return (model) => {
    const bodies = storedBodies(model.settings);
    const children = Object.keys(bodies).filter((name) => parentBodyOf(bodies, name, rig) === joint);
    // A top body's first child takes its place, so that the rest still hang together.
    const heir = parentBodyOf(bodies, joint, rig) ?? children[0];
    const others = withKey(bodies, joint, undefined);
    const kept = Object.entries(others).map(([name, body]) => {
      const passed = asList(getKey(body, "passesThrough"));
      const cleared = passed.includes(joint)
        ? withKey(body, "passesThrough", orNothing(passed.filter((each) => each !== joint)))
        : body;
      if (!children.includes(name)) return [name, cleared];
      const free = withKey(cleared, "parent", undefined);
      const isImplied = name === heir || parentBodyOf({ ...others, [name]: free }, name, rig) === heir;
      return [name, isImplied ? free : withKey(free, "parent", heir)];
    });
    if (kept.length === 0) return setSetting("ragdoll", undefined)(model);
    const riders = Object.entries(asObject(getKey(model.settings.ragdoll, "riders"))).flatMap(([rider, body]) =>
      body !== joint ? [[rider, body]] : heir === undefined ? [] : [[rider, heir]],
    );
    const ragdoll = withKey(model.settings.ragdoll, "bodies", Object.fromEntries(kept));
    return setSetting("ragdoll", withKey(ragdoll, "riders", orNothing(Object.fromEntries(riders))))(model);
  };
}

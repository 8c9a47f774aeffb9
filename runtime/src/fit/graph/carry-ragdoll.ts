import { asList, asObject, getKey, type JsonObject, withKey } from "../../format/json.ts";
import { turnsAlike } from "../../rig/pose.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName } from "../body/hierarchy.ts";
import { matchJoints } from "../guess/match-joints.ts";
import { fitRagdoll } from "../ragdoll/fit-ragdoll.ts";
import { storedScale, storedStance } from "./stored.ts";

/** In radians. An export that turns a joint's axes by more leaves its capsule askew. */
const SAME_AXES = 0.05;

/** Undefined if a body's joint is gone or has other axes. */
function followRenames(ragdoll: unknown, former: Rig, next: Rig): JsonObject | undefined {
  const [was, is] = [indicesByName(former), indicesByName(next)];
  const successors = new Map([...matchJoints(next, former)].reverse().map(([joint, old]) => [old, joint]));
  const follow = (name: string) => successors.get(name) ?? name;
  const followValue = (value: unknown) => (typeof value === "string" ? follow(value) : value);
  const keepsAxes = (name: string) => {
    const [before, after] = [former.joints[was.get(name) ?? -1], next.joints[is.get(follow(name)) ?? -1]];
    return after !== undefined && (!before || turnsAlike(before.bind.r, after.bind.r, SAME_AXES));
  };
  const bodies = Object.entries(asObject(getKey(ragdoll, "bodies")));
  if (!bodies.every(([name]) => keepsAxes(name))) return undefined;
  const followBody = (body: unknown) => {
    const passed = asList(getKey(body, "passesThrough")).map(followValue);
    const joined = withKey(body, "parent", followValue(getKey(body, "parent")));
    return passed.length > 0 ? withKey(joined, "passesThrough", passed) : joined;
  };
  const renamed = bodies.map(([name, body]) => [follow(name), followBody(body)]);
  const riders = Object.entries(asObject(getKey(ragdoll, "riders")))
    .filter(([rider]) => is.has(follow(rider)))
    .map(([rider, body]) => [follow(rider), followValue(body)]);
  const withBodies = withKey(ragdoll, "bodies", Object.fromEntries(renamed));
  return withKey(withBodies, "riders", riders.length > 0 ? Object.fromEntries(riders) : undefined);
}

/**
 * Gives a document that has a ragdoll one for another character, at the document's `scale`, `up` and `facing`.
 *
 * @param earlierExport An earlier export of the same character. The ragdoll then only follows renamed joints, which
 * keeps what was tuned, unless a body's joint is gone or has other axes.
 */
export function carryRagdoll(document: JsonObject, next: Rig, earlierExport?: Rig): JsonObject {
  if (document.ragdoll === undefined || next.joints.length === 0) return document;
  const kept = earlierExport && followRenames(document.ragdoll, earlierExport, next);
  const settings = { scale: storedScale(document), ...storedStance(document) };
  return withKey(document, "ragdoll", kept ?? fitRagdoll(next, settings));
}

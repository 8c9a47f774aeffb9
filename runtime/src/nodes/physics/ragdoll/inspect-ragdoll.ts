// What tools read of a ragdoll. It allocates.
import { readField } from "../../../format/check/read-field.ts";
import { type BodySettings, ragdollFields } from "../../../format/fields/ragdoll-fields.ts";
import { Report } from "../../../format/report.ts";
import { getKey } from "../../../format/json.ts";
import type { Graph, Instance } from "../../../graph/instance/instance.ts";
import { isShown } from "../../../graph/playback/pose-link.ts";
import { NOT_SIMULATED } from "../../../graph/state/feeds.ts";
import { multiply } from "../../../rig/math.ts";
import type { Quaternion, Vector3 } from "../../../rig/rig.ts";
import { type Quat, Vec } from "../../controllers/kit/geometry.ts";
import { presentPlacement } from "../../controllers/kit/placement.ts";
import { jointLimits } from "./joint-limits.ts";
import { ragdollIn } from "./ragdoll-rig.ts";
import { Rigid } from "./rigid.ts";

/** @internal */
export interface RagdollStatus {
  /** The joints whose bodies physics moves now. */
  readonly simulated: readonly string[];
  /** Whether the top body is one of them, so that root motion follows it. */
  readonly isLoose: boolean;
  /** In metres: how far a loose top body is below its height at rest. */
  readonly drop: number;
}

/** @internal One body as it is posed, in the world. */
export interface BodyReadings {
  readonly name: string;
  /** As the document has it, with defaults filled in. */
  readonly settings: BodySettings;
  /** Of its joint. */
  readonly position: Vector3;
  readonly rotation: Quaternion;
  /** The character's, which multiplies the lengths in `settings`. */
  readonly scale: number;
  readonly from: Vector3;
  readonly to: Vector3;
  readonly radius: number;
  /** Frames whose X is the twist axis and Y the bend axis: where every angle is 0, and now. The top body has none. */
  readonly limits: { readonly neutral: Quaternion; readonly present: Quaternion } | undefined;
}

const NO_RANGE = { bend: [0, 0], side: [0, 0], twist: [0, 0] };

const listOf = ({ x, y, z, w }: Quat): Quaternion => [x, y, z, w];

/** @internal Undefined unless the graph has a ragdoll, and a node that activates it. */
export function inspectRagdoll(instance: Instance): RagdollStatus | undefined {
  const rig = ragdollIn(instance.program.registry.world);
  if (!rig?.drives.activators.length) return undefined;
  const state = instance.live();
  const hasAnswer = state[rig.answer] !== NOT_SIMULATED;
  const active = rig.drives.activators.filter(({ link, isOn }) => hasAnswer && isShown(state, link) && state[isOn]);
  const isSimulated = (body: number) => active.some(({ weights }) => weights[body]! > 0);
  const [isLoose, character] = [isSimulated(0), presentPlacement(state)];
  const below = isLoose ? rig.bodies[0]!.rest.position.y - rig.shown.inModel(state, character, 0).position.y : 0;
  return {
    simulated: rig.bodies.flatMap(({ name }, body) => (isSimulated(body) ? name : [])),
    isLoose,
    drop: below * character.scale.x,
  };
}

/** @internal The bodies of a graph's ragdoll, parents first, on the pose of any instance of the same rig. */
export function inspectBodies(instance: Instance, graph: Graph = instance.graph): BodyReadings[] {
  const { world, documents } = graph.program.registry;
  const rig = graph.rig === instance.graph.rig ? ragdollIn(world) : undefined;
  if (!rig) return [];
  const stored = getKey(documents[0]!.settings.ragdoll, "bodies");
  const character = presentPlacement(instance.live());
  const inWorld = (point: Vec) => character.toOuter(new Vec(), point).toArray();
  const turned = (...turns: Quat[]) => [character.rotation, ...turns].map(listOf).reduce(multiply);
  rig.frames.readFrames(instance.pose());
  return rig.bodies.map(({ name, frame, rest, from, to, radius, parent: index }) => {
    const settings = readField(ragdollFields.bodies.item, getKey(stored, name), [], new Report()) as BodySettings;
    const [joint, parent] = [new Rigid().copy(frame), rig.bodies[index]];
    const atRest = new Rigid().relative(parent?.rest ?? rest, rest).rotation;
    const { parentFrame, childFrame } = jointLimits(
      { ...settings, limits: { ...settings.limits, ...NO_RANGE } },
      atRest,
    );
    return {
      name,
      settings,
      position: inWorld(frame.position),
      rotation: turned(frame.rotation),
      scale: character.scale.x,
      from: inWorld(joint.toOuter(new Vec(), from)),
      to: inWorld(joint.toOuter(new Vec(), to)),
      radius: radius * character.scale.x,
      limits: parent && {
        neutral: turned(parent.frame.rotation, parentFrame),
        present: turned(frame.rotation, childFrame),
      },
    };
  });
}

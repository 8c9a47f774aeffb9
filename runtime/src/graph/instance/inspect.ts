import { isValueType, type Port, type Ports, valueSizes } from "../../format/ports.ts";
import type { Quaternion, Vector3 } from "../../rig/rig.ts";
import type { BlendSpacePlan, ClipWeight } from "../node/definition.ts";
import type { Guide } from "../node/guides.ts";
import type { Graph, Instance } from "./instance.ts";
import { FIRST_STEP, LONG_GAP, PLACEMENT, POSE_CLOCK, type Slot, type State, TICK } from "../state/state.ts";

/** What a node is doing, as of the latest update. */
export interface NodeReadings {
  /** False while its branch is paused. */
  readonly active: boolean;
  /** Its share of the character's pose; 0 for a node that gives no pose. */
  readonly weight: number;
  /** How much of its cycle it has played, from 0 to 1. */
  readonly phase: number;
  /** Seconds per cycle at speed 1; 0 for a node with no clock. */
  readonly duration: number;
  readonly speed: number;
  /** Each port's numbers. A pose input gives the weight that it is played with. */
  readonly inputs: Readonly<Record<string, number[]>>;
  readonly outputs: Readonly<Record<string, number[]>>;
  /** The clips that it is playing, with their shares of its pose. */
  readonly clips: readonly ClipWeight[];
  /** For a blend space: the metres a second that its present mix really covers. */
  readonly travelSpeed: number | undefined;
  /** What to draw of a controller's work, in world space. Reading this does the character's pose work. */
  readonly guides: readonly Guide[];
}

function readPorts(state: State, ports: Ports<Port>, slots: ReadonlyMap<string, Slot>): Record<string, number[]> {
  const values = [...slots].map(([id, slot]): [string, number[]] => {
    const type = ports[id]!.type;
    return [id, [...state.subarray(slot, slot + (isValueType(type) ? valueSizes[type] : 1))]];
  });
  return Object.fromEntries(values);
}

/** Reads a node's live values by its path. Undefined for a node that nothing depends on. For tools: it allocates. */
export function inspectNode(instance: Instance, path: string): NodeReadings | undefined {
  const probe = instance.program.registry.probes.get(path);
  if (!probe) return undefined;
  const state = instance.shown();
  const { pose, node } = probe;
  const active = state[probe.tick] === state[TICK];
  const inputs = readPorts(state, node.ports.inputs, probe.inputs);
  for (const [id, link] of probe.poseInputs) inputs[id] = [state[link.tick] === state[TICK] ? state[link.weight] : 0];
  const outputs = readPorts(state, node.ports.outputs, probe.outputs);
  for (const [id, { type, delayed }] of Object.entries(node.ports.outputs)) {
    const raisedIn = (outputs[id]?.[0] ?? 0) - (delayed ? 1 : 0);
    if (type === "trigger") outputs[id] = [Number(raisedIn >= state[FIRST_STEP] && raisedIn <= state[TICK])];
  }
  return {
    active,
    weight: pose && active ? state[pose.weight] : 0,
    phase: pose ? state[pose.phase] : 0,
    duration: pose ? state[pose.duration] : 0,
    speed: pose ? state[pose.speed] : 0,
    inputs,
    outputs,
    clips: probe.behaviour.clips?.(state) ?? [],
    travelSpeed: probe.behaviour.travelSpeed?.(state),
    get guides() {
      const { guides } = probe.behaviour;
      if (!guides || !active) return [];
      // The working buffers and a controller's frames may hold another character.
      instance.program.space.heldPose = -1;
      instance.localPose();
      return guides(instance.shown());
    },
  };
}

/** After an update that was not posed, runs one of no length whose pose starts afresh: a controller that eases is at its goal. */
export function forgetPoses(instance: Instance): void {
  instance.live()[POSE_CLOCK] += 2 * LONG_GAP;
  instance.update(0);
}

/** What the instance was last given by `place`, or by its binding. */
export function inspectPlacement(instance: Instance): { position: Vector3; rotation: Quaternion; scale: number } {
  const [x = 0, y = 0, z = 0, i = 0, j = 0, k = 0, w = 1, scale = 1] = instance.live().subarray(PLACEMENT);
  return { position: [x, y, z], rotation: [i, j, k, w], scale };
}

/** Where a blend space's clips lie, whether or not it is wired up. Undefined for one with no clip to play. */
export function inspectBlendSpace(graph: Graph, path: string): BlendSpacePlan | undefined {
  return graph.program.registry.blendSpaces.get(path);
}

/** What a state machine is doing, as of the latest update. */
export interface MachineReadings {
  /** The name of the state that is the source until the newest transition ends. */
  readonly current: string;
  /** The active states by name, with their shares of the machine's pose. One that a Hub holds has the Hub's. */
  readonly states: readonly { readonly name: string; readonly weight: number }[];
  /** The running transitions, oldest first, by their places in the document's list. A `crossFade` is not one. */
  readonly transitions: readonly { readonly index: number; readonly progress: number; readonly weight: number }[];
}

/** Reads a state machine's live values by its path. Undefined while it is not running. For tools: it allocates. */
export function inspectMachine(instance: Instance, path: string): MachineReadings | undefined {
  const machine = instance.program.registry.machines.get(path);
  const state = instance.shown();
  if (!machine?.stack.hasBegun(state) || state[machine.stack.current(state).told] === 0) return undefined;
  const { stack } = machine;
  const transitions = Array.from({ length: stack.size(state) }, (_, position) => ({
    index: stack.at(state, position).listed,
    progress: state[stack.progress + position]!,
    weight: state[stack.weights + position]!,
  }));
  const fading = machine.inertialized(state);
  const { inertializer } = machine.parts;
  if (fading && inertializer) {
    const progress = state[inertializer.elapsed] / state[inertializer.duration];
    transitions.unshift({ index: fading.listed, progress, weight: 1 });
  }
  return {
    current: stack.current(state).node.name,
    states: stack.states
      .filter((each) => stack.isActive(state, each))
      .map(({ node, share }) => ({ name: node.name, weight: state[share] })),
    transitions: transitions.filter(({ index }) => index >= 0),
  };
}

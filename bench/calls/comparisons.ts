import { compile, type GraphDocument, type Rig } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { compileLinked } from "@animgraph/runtime/load";
import { DOWNHILL, slope, walkDown } from "../crowd/contenders/controlled.ts";
import { thirdPersonCrowd } from "../crowd/contenders/third-person.ts";
import { FRAME_SECONDS } from "../crowd/workload.ts";
import {
  CLIP_FILE,
  manyTransitions,
  nestedMachines,
  ownClips,
  retargetedClips,
  walkThrough,
  withClipSets,
  withCurves,
} from "./graphs.ts";
import type { Call } from "./time-calls.ts";

export interface Comparison {
  readonly name: string;
  readonly call: Call;
  readonly against: Call;
  /** The most that the call may cost, as a multiple of the other. */
  readonly target?: number;
}

/** Baked clips are kept by their rigs' identity, so each compile gets copies, as if it had just read the files. */
export function retargeting(character: Rig, source: Rig): Comparison[] {
  const [retargeted, plain] = [retargetedClips(character, source), ownClips(source)];
  return [
    {
      name: `Compiling ${source.animations.length} clips retargeted, against plain`,
      call: () => compileLinked(retargeted, { ...character }, { files: { [CLIP_FILE]: { ...source } } }).dispose(),
      against: () => compileLinked(plain, { ...source }).dispose(),
    },
  ];
}

export function snapshots(thirdPerson: GraphDocument, mannequin: Rig): Comparison[] {
  const player = thirdPersonCrowd(thirdPerson, mannequin, 1, "whole");
  const against = () => player.frame();
  const hero = compile(thirdPerson, mannequin).createInstance();
  hero.update(FRAME_SECONDS);
  const saved = hero.snapshot();
  return [
    { name: "A snapshot, against an update and its pose", call: () => hero.snapshot(), against, target: 2 },
    { name: "A snapshot over an old one, against the same", call: () => hero.snapshot(saved), against, target: 2 },
    { name: "A restore, against the same", call: () => hero.restore(saved), against, target: 2 },
    { name: "A bare copy of a snapshot's bytes, against the same", call: () => saved.slice(), against },
  ];
}

export function frameOf(document: GraphDocument, mannequin: Rig): Call {
  const player = thirdPersonCrowd(document, mannequin, 1, "whole");
  return () => player.frame();
}

export function curvesAndClipSets(thirdPerson: GraphDocument, mannequin: Rig): Comparison[] {
  const withSets = withClipSets(thirdPerson, 10);
  const against = frameOf(thirdPerson, mannequin);
  const hero = compile(withSets, mannequin).createInstance();
  let changes = 0;
  const change = () => {
    hero.useClipSet(hero.graph.clipSets[changes++ % 10]);
    hero.update(FRAME_SECONDS);
    hero.modelMatrices();
  };
  return [
    {
      name: "An update with four curves on every clip, against none",
      call: frameOf(withCurves(thirdPerson, 4), mannequin),
      against,
    },
    { name: "An update with ten clip sets, against none", call: frameOf(withSets, mannequin), against },
    { name: "An update that changes the set, against the same", call: change, against },
    {
      name: "Compiling with ten clip sets, against none",
      call: () => compile(withSets, mannequin).dispose(),
      against: () => compile(thirdPerson, mannequin).dispose(),
    },
  ];
}

export function footLock(thirdPerson: GraphDocument, mannequin: Rig): Comparison {
  const { footLock: _, ...unlocked } = thirdPerson;
  return {
    name: "An update with a Foot Lock, against none",
    call: frameOf(thirdPerson, mannequin),
    against: frameOf(unlocked, mannequin),
  };
}

/** Whole updates of the mannequin, which walks down a slope. */
export function groundLegs(mannequin: Rig): Comparison {
  const walking = (document: GraphDocument): Call => {
    const hero = compile(document, mannequin, { nodes: controllers }).createInstance();
    const position = new Float64Array(3);
    hero.ground = slope;
    return () => {
      walkDown(position);
      hero.update(FRAME_SECONDS);
      hero.place(position, DOWNHILL);
      hero.modelMatrices();
    };
  };
  const feet = { hip: "hips", leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R" };
  const legs = ["L", "R"].map((side) => ({ top: `thigh.${side}`, foot: `foot.${side}`, toe: `toe.${side}` }));
  return {
    name: "An update with Ground Legs, against Footplant IK",
    call: walking(walkThrough({ type: "ground-legs", attributes: { body: "hips", legs } })),
    against: walking(walkThrough({ type: "footplant-ik", attributes: feet })),
  };
}

export function idleMachines(mannequin: Rig): Comparison[] {
  const start = (machines: number) => compile(nestedMachines(machines), mannequin).createInstance();
  const [many, few] = [start(2000), start(20)];
  for (const hero of [many, few]) hero.update(FRAME_SECONDS);
  return [
    {
      name: "An update with 2,000 idle nested machines, against 20",
      call: () => many.update(FRAME_SECONDS),
      against: () => few.update(FRAME_SECONDS),
      target: 1.5,
    },
    { name: "Reading `states` with the same", call: () => many.states, against: () => few.states, target: 1.5 },
  ];
}

export function transitions(mannequin: Rig): Comparison[] {
  const [many, few] = [manyTransitions(30_000), manyTransitions(3000)];
  return [
    {
      name: "Compiling and reviewing 30,000 transitions, against 3,000",
      call: () => compileLinked(many, mannequin).dispose(),
      against: () => compileLinked(few, mannequin).dispose(),
      target: 12,
    },
  ];
}

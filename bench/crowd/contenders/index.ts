import type { Assets, Crowd } from "../workload.ts";
import { animGraphCrowd } from "./animgraph.ts";
import { controlledCrowd, humanoidOf } from "./controlled.ts";
import type { Tracks } from "./peer-clips.ts";
import type { Player, Use } from "./scenes.ts";
import { thirdPersonCrowd, withIdleStates } from "./third-person.ts";

type Make = (assets: Assets, count: number, tracks: Tracks) => Crowd | Promise<Crowd>;

// The engines are loaded on demand, which keeps a run without them quick.
const three = () => import("./three.ts");
const groups = () => import("./babylon-groups.ts");
const scenes = {
  "three.js": async () => (await import("./three-scene.ts")).threeScene,
  "Babylon.js": async () => (await import("./babylon-scene.ts")).babylonScene,
};

export type Engine = keyof typeof scenes;

/** Every crowd that can be timed, by the name that reports give it. */
const contenders = {
  AnimGraph: ({ given }, count) => animGraphCrowd(given, count, "whole"),
  "AnimGraph, logic alone": ({ given }, count) => animGraphCrowd(given, count, "logic"),
  "AnimGraph, recorded": ({ given }, count) => animGraphCrowd(given, count, "recorded"),
  "three.js": async ({ given }, count, tracks) => (await three()).threeCrowd(given, count, tracks),
  "Babylon.js": async ({ given }, count, tracks) => (await groups()).babylonCrowd(given, count, tracks),
  "W on the mannequin": ({ mannequin }, count) => animGraphCrowd(mannequin, count, "whole"),
  "W on a humanoid": (assets, count) => animGraphCrowd(humanoidOf(assets), count, "whole"),
  "W, looking and planting feet": (assets, count) => controlledCrowd(humanoidOf(assets), count),
  "Third person": ({ thirdPerson, mannequin }, count) => thirdPersonCrowd(thirdPerson, mannequin.rig, count, "whole"),
  "Third person, recorded": ({ thirdPerson, mannequin }, count) =>
    thirdPersonCrowd(thirdPerson, mannequin.rig, count, "recorded"),
  "Third person, logic alone": ({ thirdPerson, mannequin }, count) =>
    thirdPersonCrowd(thirdPerson, mannequin.rig, count, "logic"),
  "Third person, 50 idle states": ({ thirdPerson, mannequin }, count) =>
    thirdPersonCrowd(withIdleStates(thirdPerson, 50), mannequin.rig, count, "whole"),
} satisfies Record<string, Make>;

export type Contender = keyof typeof contenders | `${Engine} scene, ${Player}, ${Use}`;

export async function makeCrowd(name: Contender, assets: Assets, count: number, tracks: Tracks): Promise<Crowd> {
  const [engine, player, use] = name.split(/ scene, |, /) as [Engine, Player, Use];
  const make = (contenders as Partial<Record<Contender, Make>>)[name];
  return make ? make(assets, count, tracks) : (await scenes[engine]())(assets.given, count, tracks, player, use);
}

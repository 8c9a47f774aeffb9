import type { Instance } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import type { Terrain, Triple } from "./terrain.ts";

/** A physics engine's world, which holds one character's ragdoll and the ground. It is the graph's own world. */
export interface PhysicsWorld {
  /** Takes the ragdoll on to the instance's latest update, which was `seconds` long. */
  step(seconds: number): void;
  push(joint: string, impulse: Triple, point?: Triple): void;
  dispose(): void;
}

export type CreateWorld = (instance: Instance, terrain: Terrain) => PhysicsWorld;

interface Physics {
  readonly status: "unused" | "loading" | "ready" | "failed";
  readonly createWorld?: CreateWorld;
}

/** The physics engine, which all projects share. */
export const physicsStore = createStore<Physics>(() => ({ status: "unused" }));

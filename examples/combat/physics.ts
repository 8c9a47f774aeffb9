// What the duel needs of a physics engine. Each example has its own, in its `physics.ts`.
import type { Instance } from "@animgraph/runtime";
import type { Ragdoll } from "@animgraph/runtime/rapier";
import { FLOOR, type Solid, YARD } from "../shared/scenery.ts";
import { BARRIER_SOLIDS } from "./barrier.ts";

/** Both adapters give the same kind of ragdoll. */
export type AnyRagdoll = Pick<Ragdoll<unknown>, "beforeStep" | "afterStep" | "push" | "dispose">;

export interface Physics {
  attach(animation: Instance): AnyRagdoll;
  step(dt: number): void;
}

const GROUND: Solid = { shape: "box", size: [FLOOR.size, 1, FLOOR.size], at: [0, -0.5, 0], colour: "" };

/** What a body can land on. */
export const OBSTACLES = [GROUND, ...YARD, ...BARRIER_SOLIDS].filter(({ glows }) => !glows);

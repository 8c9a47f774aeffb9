import type { Instance } from "@animgraph/runtime";
import { type BodyReadings, inspectBodies, inspectRagdoll, minus, plus, times } from "@animgraph/runtime/authoring";
import type { RootMover } from "./root-mover.ts";
import type { Terrain, Triple } from "./terrain.ts";
import { physicsStore, type PhysicsWorld } from "./physics-store.ts";

export interface Push {
  readonly joint: string;
  /** In newton seconds. */
  readonly impulse: Triple;
  /** By default, the body's centre. */
  readonly point?: Triple;
}

const centreOf = ({ from, to }: BodyReadings) => times(plus(from, to), 0.5);

/** The pushes that get still bodies moving as they did between two poses of a character. */
export function momentumBetween(before: Instance, after: Instance, seconds: number): Push[] {
  if (!(seconds > 0 && inspectRagdoll(after)?.simulated.length)) return [];
  const earlier = new Map(inspectBodies(before).map((body) => [body.name, centreOf(body)]));
  return inspectBodies(after).map((body) => ({
    joint: body.name,
    impulse: times(minus(centreOf(body), earlier.get(body.name) ?? centreOf(body)), body.settings.mass / seconds),
  }));
}

/** Simulates the ragdoll of one run or preview, whenever its graph has one and the physics engine is here. */
export class RagdollRun {
  #attached: { readonly world: PhysicsWorld; readonly terrain: Terrain } | undefined;
  #pushes: readonly Push[] = [];

  /** Call it once the instance is updated and placed, and before it is posed. */
  step(instance: Instance, mover: RootMover, seconds: number): void {
    const { createWorld } = physicsStore.getState();
    const before = inspectRagdoll(instance);
    if (!createWorld || !before) return this.stop();
    const { terrain } = mover;
    const { world } = (this.#attached ??= { world: createWorld(instance, terrain), terrain });
    // An edit may have taken a body away since.
    const pushes = this.#pushes.filter(({ joint }) => before.simulated.includes(joint));
    for (const { joint, impulse, point } of pushes) world.push(joint, impulse, point);
    this.#pushes = [];
    world.step(seconds);
    if (!mover.surroundings.carriesWorld || before.isLoose || !inspectRagdoll(instance)?.isLoose) return;
    // The world has moved with the character until now, so the bodies lack its speed.
    this.#pushes = inspectBodies(instance).map(({ name, settings }) => ({
      joint: name,
      impulse: times(instance.rootMotion.t, settings.mass / seconds),
    }));
  }

  /** They act in the next step, in place of any that are waiting for it. */
  push(pushes: readonly Push[]): void {
    this.#pushes = pushes;
  }

  /** Other ground starts a fall again, since the bodies might lie inside it. */
  enter(terrain: Terrain): void {
    if (terrain !== this.#attached?.terrain) this.stop();
  }

  /** Takes the bodies away. The next step makes new ones, from the pose that the instance has then. */
  stop(): void {
    this.#attached?.world.dispose();
    [this.#attached, this.#pushes] = [undefined, []];
  }
}

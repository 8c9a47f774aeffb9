// What follows from a ragdoll's description, whatever the engine.
import { distance, dot, Real, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Body } from "../nodes/physics/ragdoll/read-ragdoll.ts";
import type { BodyPlan } from "./engine.ts";

/** Bodies whose gap at rest is below this share of their radii would rub in every pose. */
const NEAR = 0.25;
const PROBES = 8;

/** The capsule at the character's size, in the engine's handedness. */
export function planBody({ name, from, to, radius, mass }: Body, size: number, isMirrored: boolean): BodyPlan {
  const factors = new Vec([isMirrored ? -size : size, size, size]);
  const [start, end] = [new Vec().multiply(from, factors), new Vec().multiply(to, factors)];
  return { name, from: start, to: end, radius: radius * size, mass: mass * size ** 3 };
}

function pointAlong({ rest, from, to }: Body, share: number): Vec {
  const point = new Vec().lerp(from, to, new Real(share));
  return rest.toOuter(point, point);
}

function ignores(a: Body, b: Body): boolean {
  return a.passesThrough.includes(b.name) || b.passesThrough.includes(a.name) || areNear(a, b);
}

function areNear(a: Body, b: Body): boolean {
  const start = pointAlong(b, 0);
  const along = new Vec().subtract(pointAlong(b, 1), start);
  const squared = dot(along, along).value || 1;
  return Array.from({ length: PROBES + 1 }, (_, probe) => pointAlong(a, probe / PROBES)).some((point) => {
    const share = dot(new Vec().subtract(point, start), along).value / squared;
    return distance(point, pointAlong(b, Math.max(0, Math.min(1, share)))).value < (1 + NEAR) * (a.radius + b.radius);
  });
}

/** The moment of inertia about a body's joint, of it and all that hangs from it, at rest. */
function loadOn(bodies: readonly Body[], index: number): number {
  const hangsFrom = (body: number): boolean => body === index || (body > index && hangsFrom(bodies[body]!.parent));
  const joint = bodies[index]!.rest.position;
  return bodies.reduce((sum, body, other) => {
    if (!hangsFrom(other)) return sum;
    const [arm, length] = [distance(pointAlong(body, 0.5), joint).value, distance(body.from, body.to).value];
    return sum + body.mass * (arm ** 2 + length ** 2 / 12 + 0.4 * body.radius ** 2);
  }, 0);
}

export interface Layout {
  /** By body: the earlier ones that it must not collide with, besides its parent. */
  readonly ignored: readonly (readonly number[])[];
  /** By body: what its motor must turn, in kilogram square metres. */
  readonly loads: readonly number[];
  /** In metres: how far the furthest end of a body is from the top joint. */
  readonly extent: number;
}

const layouts = /* @__PURE__ */ new WeakMap<readonly Body[], Layout>();

export function layoutOf(bodies: readonly Body[]): Layout {
  const layout = layouts.get(bodies) ?? {
    ignored: bodies.map((body, index) =>
      [...bodies.keys()].filter((other) => other < index && other !== body.parent && ignores(body, bodies[other]!)),
    ),
    loads: bodies.map((_, index) => loadOn(bodies, index)),
    extent: Math.max(
      ...bodies.map((body) => distance(pointAlong(body, 1), bodies[0]!.rest.position).value + body.radius),
    ),
  };
  layouts.set(bodies, layout);
  return layout;
}

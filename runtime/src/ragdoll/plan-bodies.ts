// What follows from a ragdoll's description, whatever the engine.
import { distance, dot, Real, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Body } from "../nodes/physics/ragdoll/read-ragdoll.ts";
import type { BodyPlan } from "./engine.ts";

/** Bodies whose gap at rest is below this share of their radii would rub in every pose. */
const NEAR = 0.25;
const PROBES = 8;
const GRAVITY = 9.81;
/** As a share of the ragdoll's extent. */
const LONG_LIMB = 0.6;
/** As a share of what hangs from a body. A solver cannot hold a heavy chain through a link that is much easier to turn. */
const LEAST_INERTIA = 0.2;

function ownInertia({ from, to, radius, mass }: Body): number {
  return mass * ((distance(from, to).value + radius) ** 2 / 12 + 0.4 * radius ** 2);
}

/** The capsule at the character's size, in the engine's handedness. */
export function planBody(body: Body, load: Load, extent: number, size: number, isMirrored: boolean): BodyPlan {
  const { name, from, to, radius, mass } = body;
  const inertia = Math.max(ownInertia(body), (body.parent < 0 ? 0.3 : 1) * LEAST_INERTIA * load.inertia) * size ** 5;
  const factors = new Vec([isMirrored ? -size : size, size, size]);
  const [start, end] = [new Vec().multiply(from, factors), new Vec().multiply(to, factors)];
  return { name, from: start, to: end, radius: radius * size, mass: mass * size ** 3, inertia, extent: extent * size };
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

/** What a body's motor must turn: the body and all that hangs from it. */
export interface Load {
  /** About its joint, in kilogram square metres. */
  readonly inertia: number;
  /** About the most that the Earth's gravity puts on it, in newton metres. */
  readonly torque: number;
  /** What its stiffness is multiplied by. The same jolt turns a short limb further than a long one. */
  readonly boost: number;
}

function loadOn(bodies: readonly Body[], index: number, extent: number): Load {
  const hangsFrom = (body: number): boolean => body === index || (body > index && hangsFrom(bodies[body]!.parent));
  const carried = bodies.filter((_, other) => hangsFrom(other));
  const isLimb = new Set(carried.map(({ parent }) => parent)).size === carried.length;
  // Along a limb's bones, since one that rests folded is as hard to swing as any other once it is straight.
  const leverTo = (point: Vec, body: Body): number =>
    isLimb && body !== bodies[index]
      ? distance(point, body.rest.position).value + leverTo(body.rest.position, bodies[body.parent]!)
      : distance(point, bodies[index]!.rest.position).value;
  let [mass, inertia] = [0, 0];
  for (const body of carried) {
    mass += body.mass;
    inertia += body.mass * leverTo(pointAlong(body, 0.5), body) ** 2 + ownInertia(body);
  }
  const torque = GRAVITY * Math.sqrt(inertia * mass);
  return { inertia, torque, boost: Math.max(1, (LONG_LIMB * extent) / Math.sqrt(inertia / mass)) };
}

export interface Layout {
  /** By body: the earlier ones that it must not collide with, besides its parent. */
  readonly ignored: readonly (readonly number[])[];
  readonly loads: readonly Load[];
  /** In metres: how far the furthest end of a body is from the top joint. */
  readonly extent: number;
}

const layouts = /* @__PURE__ */ new WeakMap<readonly Body[], Layout>();

export function layoutOf(bodies: readonly Body[]): Layout {
  const known = layouts.get(bodies);
  if (known) return known;
  const top = bodies[0]!.rest.position;
  const extent = Math.max(...bodies.map((body) => distance(pointAlong(body, 1), top).value + body.radius));
  const layout = {
    ignored: bodies.map((body, index) =>
      [...bodies.keys()].filter((other) => other < index && other !== body.parent && ignores(body, bodies[other]!)),
    ),
    loads: bodies.map((_, index) => loadOn(bodies, index, extent)),
    extent,
  };
  layouts.set(bodies, layout);
  return layout;
}

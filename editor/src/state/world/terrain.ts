import type { GroundKind } from "@animgraph/pipeline/document/layout/ground.ts";

export type Triple = readonly [x: number, y: number, z: number];

/** A corner of the ground's profile. */
export interface Corner {
  readonly z: number;
  readonly y: number;
}

export interface Hit {
  readonly point: Triple;
  readonly normal: Triple;
  readonly distance: number;
}

interface Shape {
  /** Metres up per metre along. */
  readonly gradient: number;
  /** The length of a climb, and of the level stretch that follows it. */
  readonly climb: number;
  readonly landing: number;
  /** The height of a step; 0 for a smooth climb. */
  readonly rise: number;
}

/** Half a pace of the mannequin's walk, so that its feet keep meeting the middle of a tread. */
const TREAD = (1.4 * 32) / 30 / 4;
const RISE = 0.12;
/** The root's path rounds each corner over this many metres on either side. */
const ROUNDING = TREAD / 2;

/**
 * Ground that climbs along +Z, runs level, descends and runs level again, without end, and is the same at every X.
 * The origin lies on it, halfway up a climb.
 */
export class Terrain {
  readonly shape: Shape;
  readonly period: number;
  /** The landings are this far above and below the origin. */
  readonly top: number;
  /** One period, from Z = 0. */
  readonly profile: readonly Corner[];

  constructor(shape: Shape) {
    const { gradient, climb, landing, rise } = shape;
    this.shape = shape;
    this.period = 2 * (climb + landing);
    this.top = (gradient * climb) / 2;
    const steps = rise > 0 ? Math.round(this.top / rise) : 0;
    const upper =
      rise > 0
        ? Array.from({ length: steps }, (_, step) =>
            [step, step + 1].map((level) => ({ z: ((step + 0.5) * rise) / gradient, y: level * rise })),
          ).flat()
        : [{ z: climb / 2, y: this.top }];
    const hill = [...upper, ...upper.map(({ z, y }) => ({ z: this.period / 2 - z, y })).reverse()];
    const valley = hill.map(({ z, y }) => ({ z: z + this.period / 2, y: -y }));
    this.profile = [{ z: 0, y: 0 }, ...hill, ...valley, { z: this.period, y: 0 }];
  }

  /** The corners of the profile over at least this stretch of Z. */
  cornersBetween(from: number, to: number): Corner[] {
    const { profile, period, top } = this;
    if (top === 0) return [from, to].map((z) => ({ z, y: 0 }));
    const first = Math.floor(from / period) - 1;
    return Array.from({ length: Math.ceil(to / period) + 1 - first }, (_, lap) =>
      profile.slice(1, -1).map(({ z, y }) => ({ z: z + (first + lap) * period, y })),
    ).flat();
  }

  heightAt(z: number): number {
    const { rise } = this.shape;
    const height = Math.max(-this.top, Math.min(this.#zigzag(z), this.top));
    return rise > 0 ? Math.round(height / rise) * rise : height;
  }

  /** Where a character's root goes: through the middle of each tread, and smoothly onto each landing. */
  pathHeightAt(z: number): number {
    const height = this.#zigzag(z);
    const margin = ROUNDING * this.shape.gradient;
    const intoCorner = Math.abs(height) - (this.top - margin);
    if (intoCorner <= 0) return height;
    const rounded = intoCorner >= 2 * margin ? this.top : Math.abs(height) - intoCorner ** 2 / (4 * margin);
    return Math.sign(height) * rounded;
  }

  /** Where a ray first enters the ground from above. `direction` is a unit vector. */
  cast([x, y, z]: Triple, [dx, dy, dz]: Triple, length: number): Hit | undefined {
    // Once it is as low as the hilltops, a ray that hits at all does so within a period.
    const lowEnough = dy < 0 ? Math.max(0, (this.top - y) / dy) : 0;
    const middle = Math.floor((z + dz * lowEnough) / this.period);
    let hit: Hit | undefined;
    for (let lap = middle - 1; lap <= middle + 1; lap++) {
      for (const [index, to] of this.profile.entries()) {
        const from = this.profile[index - 1];
        if (!from) continue;
        const span = Math.hypot(to.z - from.z, to.y - from.y);
        const [alongZ, alongY] = [(to.z - from.z) / span, (to.y - from.y) / span];
        const [offZ, offY] = [z - lap * this.period - from.z, y - from.y];
        const approach = dz * alongY - dy * alongZ;
        const distance = (offY * alongZ - offZ * alongY) / approach;
        if (!(approach > 0 && distance >= 0 && distance <= (hit?.distance ?? length))) continue;
        const along = (offZ + dz * distance) * alongZ + (offY + dy * distance) * alongY;
        if (along < -1e-9 || along > span + 1e-9) continue;
        const point = [x + dx * distance, y + dy * distance, z + dz * distance] as const;
        hit = { point, normal: [0, alongZ, -alongY], distance };
      }
    }
    return hit;
  }

  /** The climbs and descents, carried on until they meet. */
  #zigzag(z: number): number {
    const { period } = this;
    const fromCrest = z - period / 4 - period * Math.round(z / period - 0.25);
    return this.shape.gradient * (period / 4 - Math.abs(fromCrest));
  }
}

export const terrains: Readonly<Record<GroundKind, Terrain>> = {
  flat: new Terrain({ gradient: 0, climb: 2, landing: 2, rise: 0 }),
  slope: new Terrain({ gradient: Math.tan((20 * Math.PI) / 180), climb: 4, landing: 2, rise: 0 }),
  stairs: new Terrain({ gradient: RISE / TREAD, climb: 10 * TREAD, landing: 6 * TREAD, rise: RISE }),
};

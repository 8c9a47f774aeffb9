// Where a sword has been since the last step, for hit tests and for its trail.
import type { Ribbon } from "../shared/ribbon.ts";
import type { Place, Triple } from "../shared/scenery.ts";

export interface Blade {
  readonly base: Triple;
  readonly tip: Triple;
}

/** A tip covers over half a metre in one step, so a step is divided, or the blade would pass through its enemy. */
const PARTS = 6;
/** A fighter, to a blade, is an upright cylinder. */
const BODY = { radius: 0.3, height: 1.75 };

const mix = (a: Triple, b: Triple, share: number): Triple => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];
const lengthOf = ({ base, tip }: Blade) => Math.hypot(tip[0] - base[0], tip[1] - base[1], tip[2] - base[2]);

/** The blade at several moments after `from`, up to `to`. It keeps its length, so its tip follows an arc. */
export function sweep(from: Blade, to: Blade): Blade[] {
  return Array.from({ length: PARTS }, (_, part) => {
    const [base, tip] = [mix(from.base, to.base, (part + 1) / PARTS), mix(from.tip, to.tip, (part + 1) / PARTS)];
    return { base, tip: mix(base, tip, lengthOf(to) / lengthOf({ base, tip })) };
  });
}

export function touches({ base, tip }: Blade, body: Place): boolean {
  return [0, 0.25, 0.5, 0.75, 1].some((share) => {
    const [x, y, z] = mix(base, tip, share);
    return y < BODY.height && Math.hypot(x - body.x, z - body.z) < BODY.radius;
  });
}

const TRAIL_EDGES = 64;
const TRAIL_SECONDS = 0.16;

/** The blade's latest places as a ribbon, which is brightest at the tip and fades with age. */
export class Trail implements Ribbon {
  readonly positions = new Float32Array(6 * TRAIL_EDGES);
  readonly colours = new Float32Array(8 * TRAIL_EDGES);
  readonly indices = Uint16Array.from(
    { length: 6 * (TRAIL_EDGES - 1) },
    (_, index) => 2 * Math.floor(index / 6) + [0, 1, 2, 1, 3, 2][index % 6]!,
  );
  private readonly colour: Triple;

  constructor(colour: Triple) {
    this.colour = colour;
  }

  /** `strength` is the opacity of the new part. */
  extend(blades: readonly Blade[], strength: number, dt: number): void {
    const { positions, colours, colour } = this;
    for (const { base, tip } of blades) {
      for (let alpha = 7; alpha < colours.length; alpha += 8) {
        colours[alpha] = Math.max(0, colours[alpha]! - dt / blades.length / TRAIL_SECONDS);
      }
      positions.copyWithin(6, 0).set([...base, ...tip]);
      colours.copyWithin(8, 0).set([...colour, 0, ...colour, 0.9 * strength]);
    }
  }

  clear(): void {
    this.colours.fill(0);
  }
}

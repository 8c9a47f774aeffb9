import { inspectMachine } from "../../graph/instance/inspect.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { PLACEMENT } from "../../graph/state/state.ts";
import { type GroundQuery, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { toParent } from "../../rig/math.ts";
import type { Quaternion, Rig, Transform } from "../../rig/rig.ts";
import { playedClips } from "../poses/played-clips.ts";
import { type Build, type Fault, type Point, positionIn } from "./build.ts";

/** These are in sizes of the character. A joint is on the floor up to this far above its height in the bind pose. */
const ON_FLOOR = 0.01;
/** How far a planted foot may go before it is said to slide. */
const LONGEST_SLIP = 0.05;
/** In a second. A character that is slower stands, and so both its feet bear it. */
const STANDING = 0.02;
/** A clip that gains weight faster than this, in a second, is fading in. */
const FADING = 0.25;

interface Foot {
  /** The ankle, and the joints below it. */
  readonly joints: readonly number[];
  /** Over the floor, since it was planted, and the frame in which that became too far. */
  x: number;
  z: number;
  tooFarFrom: number | undefined;
}

const LIFTED = { x: 0, z: 0, tooFarFrom: undefined };

interface Stance {
  readonly matrices: Float32Array;
  readonly placement: Float64Array;
  readonly weights: ReadonlyMap<string, number>;
}

const lengthOf = (move: Point | undefined) => (move ? Math.hypot(move[0], move[2]) : Infinity);

function placeIn(numbers: Float64Array): Transform {
  const [x = 0, y = 0, z = 0] = numbers;
  const turn = numbers.subarray(PLACED_ROTATION, PLACED_SCALE);
  const [length, scale] = [Math.hypot(...turn), numbers[PLACED_SCALE]!];
  return {
    t: [x, y, z],
    r: Array.from(turn, (part) => part / length) as unknown as Quaternion,
    s: [scale, scale, scale],
  };
}

function heightAbove(ground: GroundQuery, [x, y, z]: Point, reach: number): number {
  const [from, to] = [Float64Array.of(x, y + reach, z), Float64Array.of(x, y - reach, z)];
  const ray = { from, to, point: new Float64Array(3), normal: new Float64Array(3) };
  return ground(ray) ? y - ray.point[1]! : Infinity;
}

function footFrom({ joints }: Rig, ankle: string): Foot {
  const found: number[] = [];
  for (const [index, { name, parent }] of joints.entries())
    if (name === ankle || found.includes(parent)) found.push(index);
  return { joints: found, ...LIFTED };
}

/** A fade carries the feet from one clip's places to another's, so no foot is planted during it. */
function isFading(instance: Instance, { weights }: Stance, before: Stance, seconds: number): boolean {
  const machines = [...instance.graph.program.registry.machines.keys()];
  return (
    machines.some((path) => inspectMachine(instance, path)?.transitions.length) ||
    [...weights].some(([key, weight]) => weight - (before.weights.get(key) ?? 0) > FADING * seconds)
  );
}

/**
 * Finds feet that move over the floor while they bear the character. A foot goes as far as its stillest joint on the
 * floor, so it may roll and pivot. Of a moving character's feet only the stillest bears it: another may swing low.
 */
export class SlideCheck {
  private readonly build: Build;
  private readonly feet: readonly Foot[];
  private before: Stance | undefined = undefined;
  /** The root motion since then. */
  private travel: Transform[] = [];

  constructor(build: Build, rig: Rig, ankles: readonly string[]) {
    this.build = build;
    this.feet = ankles.map((ankle) => footFrom(rig, ankle));
  }

  /** Takes every update, also those whose poses it is not given. */
  follow({ rootMotion: { t, r } }: Instance): void {
    this.travel.push({ t: [...t], r: [...r], s: [1, 1, 1] });
  }

  /** Takes the next pose. A slide is reported again, from the same frame, for as long as it goes on. */
  take(instance: Instance, frame: number, seconds: number): Fault[] {
    const { before, build, feet, travel } = this;
    const placement = instance.live().slice(PLACEMENT, PLACEMENT + PLACEMENT_SIZE);
    const matrices = instance.modelMatrices().slice();
    const weights = new Map(playedClips(instance).map(({ key, weight }) => [key, weight]));
    [this.before, this.travel] = [{ matrices, placement, weights }, []];
    if (!before || isFading(instance, this.before, before, seconds)) {
      for (const foot of feet) Object.assign(foot, LIFTED);
      return [];
    }

    // A game that moves the character may do so otherwise than root motion asks.
    const isCarried = placement.some((part, index) => part !== before.placement[index]);
    const [from, to] = [placeIn(before.placement), placeIn(placement)];
    const moveOf = (earlier: Point, later: Point): Point => {
      const start = toParent(from, earlier);
      const end = toParent(to, isCarried ? later : travel.reduceRight((point, step) => toParent(step, point), later));
      return [(end[0] - start[0]) / to.s[0], 0, (end[2] - start[2]) / to.s[0]];
    };
    const climbs = to.t[1] !== from.t[1];
    const heightOf = (place: Transform, point: Point) => {
      if (instance.ground)
        return heightAbove(instance.ground, toParent(place, point), build.size * place.s[0]) / place.s[0];
      // Where the floor is not level, only the ground's answers can tell where it is.
      return climbs ? Infinity : point[1];
    };
    const slips = feet.map(({ joints }) =>
      joints
        .flatMap((joint) => {
          const [earlier, later] = [positionIn(before.matrices, joint), positionIn(matrices, joint)];
          const height = Math.max(heightOf(from, earlier), heightOf(to, later)) - build.positions[joint]![1];
          return height <= ON_FLOOR * build.size ? [moveOf(earlier, later)] : [];
        })
        .sort((a, b) => lengthOf(a) - lengthOf(b))
        .at(0),
    );
    const stands = lengthOf(moveOf([0, 0, 0], [0, 0, 0])) < STANDING * build.size * seconds;
    const least = Math.min(...slips.map(lengthOf));
    return feet.flatMap((foot, index): Fault[] => {
      const slip = slips[index];
      if (!slip) Object.assign(foot, LIFTED);
      if (!slip || (!stands && lengthOf(slip) > least)) return [];
      const amount = Math.hypot((foot.x += slip[0]), (foot.z += slip[2]));
      if (amount <= LONGEST_SLIP * build.size) return [];
      return [{ frame: (foot.tooFarFrom ??= frame), joint: foot.joints[0]!, amount, unit: "metres" }];
    });
  }
}

import { inspectMachine } from "../../graph/instance/inspect.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import { PLACEMENT } from "../../graph/state/state.ts";
import { type GroundQuery, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { dot, toParent } from "../../rig/math.ts";
import type { Quaternion, Transform } from "../../rig/rig.ts";
import { playedClips } from "../poses/played-clips.ts";
import { type Build, type Fault, type Point, positionIn } from "./build.ts";
import type { PlantedHeights } from "./planted-heights.ts";
import { simulatedJoints } from "./simulated-joints.ts";

/** These are in sizes of the character. A joint is on the floor up to this far above its planted height. */
const ON_FLOOR = 0.01;
/** While one joint is on the floor, another this near it may hold the foot: toes often dip through the floor for a key. */
const NEAR_FLOOR = 0.03;
/** How far a planted foot may go before it is said to slide. */
const LONGEST_SLIP = 0.05;
/** In a second. A character that is slower stands, and so all its feet bear it. */
const STANDING = 0.02;
/** A low foot that keeps up with more than this share of the character's movement may be swinging. */
const SWINGING = 0.25;
/** A clip that gains weight faster than this, in a second, is being blended in. */
const CHANGING = 0.25;

interface Foot {
  readonly joints: readonly number[];
  /** Over the floor, since it was planted, and the frame in which that became too far. */
  x: number;
  z: number;
  tooFarFrom: number | undefined;
  /** How much further it has gone during fades than outside them. */
  inFades: number;
}

export interface Slide extends Fault {
  /** Whether most of it came while one clip faded into another. */
  readonly isInFade: boolean;
}

const LIFTED = { x: 0, z: 0, tooFarFrom: undefined, inFades: 0 };

interface Stance {
  readonly matrices: Float32Array;
  readonly placement: Float64Array;
  readonly weights: ReadonlyMap<string, number>;
  /** The weights of the Slots' clips, as text. */
  readonly inSlots: string;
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

/** Whether a machine is in a transition, or a Slot's clip fades in or out. */
function isFading(instance: Instance, { inSlots }: Stance, before: Stance): boolean {
  const machines = [...instance.graph.program.registry.machines.keys()];
  return inSlots !== before.inSlots || machines.some((path) => inspectMachine(instance, path)?.transitions.length);
}

function isMixChanging({ weights }: Stance, before: Stance, seconds: number): boolean {
  return [...weights].some(([key, weight]) => weight - (before.weights.get(key) ?? 0) > CHANGING * seconds);
}

/**
 * Finds feet that move over the floor while they bear the character. A foot goes as far as its stillest joint on the
 * floor, so it may roll and pivot. A moving character is borne by its stillest foot, and by any other that is not
 * swinging low.
 */
export class SlideCheck {
  private readonly build: Build;
  private readonly heights: PlantedHeights;
  private readonly feet: readonly Foot[];
  private before: Stance | undefined = undefined;
  /** The root motion since then. */
  private travel: Transform[] = [];

  constructor(build: Build, heights: PlantedHeights) {
    this.build = build;
    this.heights = heights;
    this.feet = heights.feet.map((joints) => ({ joints, ...LIFTED }));
  }

  /** Takes every update, also those whose poses it is not given. */
  follow({ rootMotion: { t, r } }: Instance): void {
    if (this.feet.length > 0) this.travel.push({ t: [...t], r: [...r], s: [1, 1, 1] });
  }

  /** Takes the next pose. A slide is reported again, from the same frame, for as long as it goes on. */
  take(instance: Instance, frame: number, seconds: number): Slide[] {
    const { before, build, feet, travel } = this;
    if (feet.length === 0) return [];
    const placement = instance.live().slice(PLACEMENT, PLACEMENT + PLACEMENT_SIZE);
    const matrices = instance.modelMatrices().slice();
    const played = playedClips(instance);
    const weights = new Map(played.map(({ key, weight }) => [key, weight]));
    const { slotNodes } = instance.graph.program.registry;
    const inSlots = played.flatMap(({ node, weight }) => (slotNodes.has(node) ? weight : [])).join();
    [this.before, this.travel] = [{ matrices, placement, weights, inSlots }, []];
    if (!before) return [];
    const fades = isFading(instance, this.before, before);
    // A blend that follows a parameter is as slow or as sudden as the game makes it, so it is judged once it has settled.
    if (!fades && isMixChanging(this.before, before, seconds)) {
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
    const planted = this.heights.of(instance, fades);
    const simulated = simulatedJoints(instance);
    const slips = feet.map(({ joints }) => {
      if (simulated.has(joints[0]!)) return undefined;
      const low = joints.flatMap((joint) => {
        const [earlier, later] = [positionIn(before.matrices, joint), positionIn(matrices, joint)];
        const height = Math.max(heightOf(from, earlier), heightOf(to, later)) - (planted.get(joint) ?? -Infinity);
        return height <= NEAR_FLOOR * build.size ? { height, slip: moveOf(earlier, later) } : [];
      });
      if (!low.some(({ height }) => height <= ON_FLOOR * build.size)) return undefined;
      return low.map(({ slip }) => slip).sort((a, b) => lengthOf(a) - lengthOf(b))[0];
    });
    const move = moveOf([0, 0, 0], [0, 0, 0]);
    const swings = (slip: Point) => dot(slip, move) > SWINGING * dot(move, move);
    const stands = lengthOf(move) < STANDING * build.size * seconds;
    const least = Math.min(...slips.map(lengthOf));
    return feet.flatMap((foot, index): Slide[] => {
      const slip = slips[index];
      if (!slip) Object.assign(foot, LIFTED);
      if (!slip || (!stands && lengthOf(slip) > least && swings(slip))) return [];
      const amount = Math.hypot((foot.x += slip[0]), (foot.z += slip[2]));
      foot.inFades += fades ? lengthOf(slip) : -lengthOf(slip);
      if (amount <= LONGEST_SLIP * build.size) return [];
      return [
        {
          frame: (foot.tooFarFrom ??= frame),
          joint: foot.joints[0]!,
          amount,
          unit: "metres",
          isInFade: foot.inFades > 0,
        },
      ];
    });
  }
}

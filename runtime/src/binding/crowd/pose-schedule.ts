import { quote } from "../../format/diagnostics.ts";
import type { LevelOfDetail } from "./engine-crowd.ts";

const LONGEST_INTERVAL = 60;

/** Where a character is, and when it is posed. */
export interface Scheduled {
  readonly position: { readonly x: number; readonly y: number; readonly z: number };
  readonly scale: number;
  /** The updates from one pose to the next, or 0 until it is scheduled. */
  interval: number;
  /** Which update of each `interval` poses it. */
  phase: number;
  /** The updates since its last pose. */
  waited: number;
}

/** A camera in world space, as column-major matrices. */
export interface View {
  world: ArrayLike<number>;
  viewProjection: ArrayLike<number>;
  /** The lights that may cast members' shadows into view, with `LIGHT_FLOATS` numbers for each. */
  readonly lights: number[];
  lightCount: number;
}

function refuseDetail(name: string, value: unknown, fix: string): never {
  throw new RangeError(`detail.${name} cannot be ${quote(value)}. Pass ${fix}.`);
}

/** Decides which characters each update poses: far ones seldom, and about as many in every update. */
export class PoseSchedule {
  readonly radius: number | undefined;
  private readonly distance: number;
  private readonly longest: number;
  /** For each interval, how many characters have each phase. */
  private readonly loads: Int32Array[];
  private readonly totals: Int32Array;
  private readonly eye = new Float64Array(3);
  private hasView = false;
  private tick = 0;

  constructor({ distance = 15, longestInterval = 8, radius }: LevelOfDetail = {}) {
    if (!(typeof distance === "number" && distance > 0)) refuseDetail("distance", distance, "a length above 0");
    if (radius !== undefined && !(Number.isFinite(radius) && radius > 0))
      refuseDetail("radius", radius, "a length above 0");
    if (!(Number.isInteger(longestInterval) && longestInterval >= 1 && longestInterval <= LONGEST_INTERVAL)) {
      refuseDetail("longestInterval", longestInterval, `a whole number from 1 to ${LONGEST_INTERVAL}`);
    }
    this.distance = distance;
    this.longest = longestInterval;
    this.radius = radius;
    this.loads = Array.from({ length: longestInterval + 1 }, (_, interval) => new Int32Array(interval));
    this.totals = new Int32Array(longestInterval + 1);
  }

  /** Starts an update. Without a view, everyone is due in it. */
  begin(view: View | undefined): void {
    this.tick = (this.tick + 1) & 0x3fffffff;
    this.hasView = view !== undefined;
    if (view) for (let axis = 0; axis < 3; axis++) this.eye[axis] = view.world[12 + axis]!;
  }

  /** Whether this update poses a character. Ask once per update. One that is not scheduled yet is due. */
  isDue(character: Scheduled): boolean {
    const isNew = character.interval === 0;
    const interval = this.hasView ? this.intervalOf(character) : 1;
    if (interval !== character.interval) this.seat(character, interval);
    if (interval === 1) {
      character.waited = 0;
      return true;
    }
    character.waited++;
    if (!isNew && character.waited < interval && this.tick % interval !== character.phase) return false;
    character.waited = 0;
    // Those who left may have left this phase the fullest.
    const others = this.loads[interval]![character.phase]! - 1;
    if (others * interval >= this.totals[interval]!) this.seat(character, interval);
    return true;
  }

  /** Gives up a character's phase. It is due at once if it is asked about again. */
  release(character: Scheduled): void {
    if (character.interval === 0) return;
    this.loads[character.interval]![character.phase]!--;
    this.totals[character.interval]!--;
    character.interval = 0;
  }

  private seat(character: Scheduled, interval: number): void {
    this.release(character);
    const loads = this.loads[interval]!;
    let emptiest = 0;
    for (let phase = 1; phase < interval; phase++) if (loads[phase]! < loads[emptiest]!) emptiest = phase;
    loads[emptiest]!++;
    this.totals[interval]!++;
    character.interval = interval;
    character.phase = emptiest;
  }

  private intervalOf({ position: { x, y, z }, scale }: Scheduled): number {
    const { eye, longest } = this;
    const steps = Math.sqrt((x - eye[0]!) ** 2 + (y - eye[1]!) ** 2 + (z - eye[2]!) ** 2) / (this.distance * scale);
    return steps < longest ? Math.max(1, Math.ceil(steps)) | 0 : longest;
  }
}

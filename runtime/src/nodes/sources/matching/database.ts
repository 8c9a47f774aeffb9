import { type Allocations, SharedCache } from "../../../pose/allocations.ts";
import type { Address } from "../../../pose/heap.ts";
import { identityOf } from "../../../rig/identity.ts";
import { COST_UNIT, featureScales, mirrorOf, PATH, SAMPLES, type Weights } from "./features.ts";
import { findReasons, findRunways, type Labels, PLAYS } from "./playable.ts";
import { BARRED, FEATURE_COUNT, LARGEST_FEATURE, SearchIndex } from "./search-index.ts";
import { CHANNELS, type Survey } from "./survey.ts";
import { Take } from "./take.ts";

export interface DatabaseSource {
  readonly takes: readonly { readonly survey: Survey; readonly duration: number; readonly labels: Labels }[];
  readonly tags: number;
  readonly mirrors: boolean;
  readonly skipsGestures: boolean;
  readonly weights: Weights;
}

/** The frames that play while one tag, or none, is chosen. */
export interface Selection {
  /** By take and frame. See `playable.ts`. */
  readonly reasons: readonly Uint8Array[];
  readonly runways: readonly Int8Array[];
  readonly biases: Address;
  /** The furthest that a take goes in a second, in the body's size. */
  readonly topSpeed: number;
  /** The same for its slowest walk. */
  readonly lowSpeed: number;
  /** Set if no frame has its tag, so that others stand in. */
  readonly isStandIn: boolean;
  readonly isAllExcluded: boolean;
}

/** A jump never lands where fewer frames than the first are left to play, and costs more with fewer than the second. */
const SHORTEST_RUNWAY = 8;
const EASY_RUNWAY = 20;
const SHORT_RUNWAY_COST = 0.05 * COST_UNIT;

/** In the body's size a second: slower frames do not travel. Of the others, this share is starts and stops. */
const TRAVELLING = 0.3;
const SLOWER_THAN_A_WALK = 0.1;

const databases = /* @__PURE__ */ new SharedCache<string, Database>();

/** A node's takes, ready to be searched. Each frame is a row, and the mirrored rows follow all the others. */
export class Database {
  readonly takes: readonly Take[];
  /** Each take's first row, and then the number of frames. */
  readonly firstRows: Int32Array;
  readonly frames: number;
  readonly mirrors: boolean;
  readonly index: SearchIndex;
  readonly scales: Float64Array;
  /** That for no tag comes first. */
  readonly selections: readonly Selection[];

  /** Graphs with the same takes and settings share one, so an edit elsewhere does not build it again. */
  static of(source: DatabaseSource, user: Allocations): Database {
    const key = JSON.stringify({
      ...source,
      takes: source.takes.map((each) => [identityOf(each.survey), each.labels]),
    });
    return databases.get(key, user, (allocations) => new Database(source, allocations));
  }

  private constructor(source: DatabaseSource, allocations: Allocations) {
    let frames = 0;
    const counts = source.takes.map(({ survey }) => survey.length / CHANNELS);
    this.firstRows = Int32Array.from([0, ...counts.map((count) => (frames += count))]);
    this.frames = frames;
    this.mirrors = source.mirrors;
    this.scales = featureScales(source.weights);
    const features = new Float32Array(frames * FEATURE_COUNT);
    this.takes = source.takes.map(
      ({ survey, duration }, take) =>
        new Take(survey, duration, features.subarray(this.firstRows[take]! * FEATURE_COUNT)),
    );
    this.index = new SearchIndex(this.quantise(features), allocations);

    const labels = source.takes.map((take) => take.labels);
    const unlabelled = (of: Partial<Labels>) => labels.map((each) => ({ ...each, ...of }));
    this.selections = Array.from({ length: 1 + source.tags }, (_, choice) => {
      const tries = [labels, labels, unlabelled({ tagged: [] }), unlabelled({ tagged: [], excluded: [] })];
      for (let attempt = 0; ; attempt++) {
        const reasons = findReasons(this.takes, tries[attempt]!, attempt > 0 ? -1 : choice - 1, source.skipsGestures);
        if (reasons.some((own) => own.includes(PLAYS))) return this.select(reasons, features, attempt);
      }
    });
  }

  /** The take that a row is in. */
  takeOf(row: number): number {
    const { firstRows } = this;
    const frame = row % this.frames;
    let low = 0;
    for (let high = firstRows.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (firstRows[middle]! <= frame) low = middle;
      else high = middle;
    }
    return low;
  }

  private quantise(features: Float32Array): Int16Array {
    const rows = new Int16Array(features.length * (this.mirrors ? 2 : 1));
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      const scale = this.scales[feature]!;
      for (let at = feature; at < features.length; at += FEATURE_COUNT)
        rows[at] = Math.max(-LARGEST_FEATURE, Math.min(LARGEST_FEATURE, Math.round(features[at]! * scale)));
    }
    for (let feature = 0; this.mirrors && feature < FEATURE_COUNT; feature++) {
      const [source, sign] = mirrorOf(feature);
      for (let at = 0; at < features.length; at += FEATURE_COUNT)
        rows[features.length + at + feature] = sign * rows[at + source]!;
    }
    return rows;
  }

  private select(reasons: readonly Uint8Array[], features: Float32Array, attempt: number): Selection {
    const runways = this.takes.map((take, index) => findRunways(take, reasons[index]!));
    const longest = runways.reduce((most, own) => own.reduce((a, b) => Math.max(a, b), most), 0);
    const biases = new Int32Array(this.index.rows).fill(BARRED);
    const speeds: number[] = [];
    for (const [take, own] of runways.entries()) {
      for (let frame = 0, row = this.firstRows[take]!; frame < own.length; frame++, row++) {
        if (own[frame]! < Math.min(SHORTEST_RUNWAY, longest)) continue;
        biases[row] = SHORT_RUNWAY_COST * Math.max(0, EASY_RUNWAY - own[frame]!);
        const end = row * FEATURE_COUNT + PATH + 2 * (SAMPLES - 1);
        speeds.push(Math.sqrt(features[end]! ** 2 + features[end + 1]! ** 2));
      }
    }
    biases.copyWithin(this.frames, 0);
    const sorted = Float64Array.from(speeds).sort();
    const travelling = sorted.filter((speed) => speed > TRAVELLING);
    return {
      reasons,
      runways,
      biases: this.index.addBiases(biases),
      topSpeed: sorted.at(-1) ?? 0,
      lowSpeed: travelling[Math.floor(SLOWER_THAN_A_WALK * travelling.length)] ?? 0,
      isStandIn: attempt > 0,
      isAllExcluded: attempt > 2,
    };
  }
}

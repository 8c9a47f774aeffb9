import type { ClipPlayer } from "../clips/clip-player.ts";
import type { CurveMix } from "../node/definition.ts";
import type { Slot, State } from "../state/state.ts";
import type { CurveTrack } from "./curve-track.ts";

/** What all the rows of a graph share. */
export interface CurveTable {
  readonly size: number;
  readonly tracks: ReadonlyMap<ClipPlayer, readonly CurveTrack[]>;
  /** For each curve, its partner on the other side, or itself. */
  readonly partners: Int32Array;
}

/** The curves of one pose, for whichever character is updating. */
export class CurveRow implements CurveMix {
  readonly values: Float64Array;
  /** For each curve, the share of the pose that comes from clips which have it. */
  private readonly presence: Float64Array;
  private readonly table: CurveTable;
  /** Holds one clip's curves on their way in. */
  private readonly spare: CurveRow;

  constructor(table: CurveTable, spare?: CurveRow) {
    this.table = table;
    this.values = new Float64Array(table.size);
    this.presence = new Float64Array(table.size);
    this.spare = spare ?? this;
  }

  clear(): void {
    const { values, presence } = this;
    for (let curve = 0; curve < values.length; curve++) values[curve] = presence[curve] = 0;
  }

  add(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void {
    this.addRow(state, this.sampled(state, clip, phase), weight);
  }

  blend(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void {
    const { values, presence } = this;
    for (let curve = 0; curve < values.length; curve++) {
      values[curve]! *= 1 - state[weight];
      presence[curve]! *= 1 - state[weight];
    }
    this.add(state, clip, phase, weight);
  }

  layer(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void {
    this.layerRow(state, this.sampled(state, clip, phase), weight);
  }

  mirror(): void {
    const { values, presence, spare, table } = this;
    spare.values.set(values);
    spare.presence.set(presence);
    for (let curve = 0; curve < values.length; curve++) {
      values[curve] = spare.values[table.partners[curve]!]!;
      presence[curve] = spare.presence[table.partners[curve]!]!;
    }
  }

  addRow(state: State, other: CurveRow, weight: Slot): void {
    const { values, presence } = this;
    for (let curve = 0; curve < values.length; curve++) {
      values[curve]! += state[weight] * other.values[curve]!;
      presence[curve] = Math.min(1, presence[curve]! + Math.abs(state[weight]) * other.presence[curve]!);
    }
  }

  /**
   * A layer replaces a curve only as far as its own clips have it. So an upper-body attack leaves the legs' curves
   * alone, and a layer that shows the pose under it changes nothing.
   */
  layerRow(state: State, layer: CurveRow, weight: Slot): void {
    const { values, presence } = this;
    for (let curve = 0; curve < values.length; curve++) {
      const theirs = layer.presence[curve]!;
      if (theirs === 0) continue;
      const kept = 1 - state[weight] * (theirs < presence[curve]! ? theirs / presence[curve]! : 1);
      values[curve] = values[curve]! * kept + state[weight] * layer.values[curve]!;
      presence[curve] = presence[curve]! * kept + state[weight] * theirs;
    }
  }

  private sampled(state: State, clip: ClipPlayer, phase: Slot): CurveRow {
    const { spare } = this;
    const tracks = this.table.tracks.get(clip)!;
    spare.clear();
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index]!;
      track.sample(state, phase, spare.values, track.curve);
      spare.presence[track.curve] = 1;
    }
    return spare;
  }
}

import type { ClipPlayer } from "../clips/clip-player.ts";
import type { CurveMix } from "../node/definition.ts";
import { ONE, type Slot, type State } from "../state/state.ts";
import type { CurveTrack } from "./curve-track.ts";

/** What all the rows of a graph share. */
export interface CurveTable {
  readonly size: number;
  readonly tracks: ReadonlyMap<ClipPlayer, readonly CurveTrack[]>;
  /** For each curve, its partner on the other side, or itself. */
  readonly partners: Int32Array;
}

const NO_TRACKS: readonly CurveTrack[] = [];
const sampled = new Float64Array(1);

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
    const { values, presence } = this;
    // A node that was rewound after it had run in this step may have no clip yet. Nothing reads its row then.
    const tracks = this.table.tracks.get(clip) ?? NO_TRACKS;
    for (let index = 0; index < tracks.length; index++) {
      const { curve } = tracks[index]!;
      tracks[index]!.sample(state, phase, sampled);
      values[curve]! += state[weight] * sampled[0]!;
      presence[curve] = Math.min(1, presence[curve]! + state[weight]);
    }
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
    this.spare.clear();
    this.spare.add(state, clip, phase, ONE);
    this.layerRow(state, this.spare, weight);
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
}

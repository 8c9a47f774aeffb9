import { valueAt, valuesAt } from "../pose/curve.ts";
import { columnOf, type TransformColumns } from "./columns.ts";
import { type Channel, type Quaternion, type Rig, type Track, type Transform, type Vector3 } from "./rig.ts";

export const jointChannels = ["translation", "rotation", "scale"] as const;

export function bindValue(rig: Rig, channel: Channel, target: number): readonly number[] {
  if (channel === "morph") return [rig.morphs[target]!.bind];
  const { t, r, s } = rig.joints[target]!.bind;
  return channel === "translation" ? t : channel === "rotation" ? r : s;
}

/** Less than this from the rest weight is an exporter's noise. */
const FAINTEST_MORPH = 1e-5;

/** Whether a morph's track ever leaves a weight. glTF keys all of a mesh's morphs or none, so having keys tells nothing. */
export function leavesWeight({ interpolation, values }: Track, weight: number): boolean {
  const isTangent = (index: number) => interpolation === "cubic" && index % 3 !== 1;
  return values.some((value, index) => Math.abs(value - (isTangent(index) ? 0 : weight)) > FAINTEST_MORPH);
}

const channels: readonly Channel[] = [...jointChannels, "morph"];

function keyOf(channel: Channel, target: number): number {
  return target * channels.length + channels.indexOf(channel);
}

/** An animation's tracks, by what they move. What has no track keeps its bind value. */
export class TrackSet {
  readonly rig: Rig;
  private readonly byTarget = new Map<number, Track>();

  constructor(rig: Rig, tracks: Iterable<Track>) {
    this.rig = rig;
    for (const track of tracks) this.byTarget.set(keyOf(track.channel, track.target), track);
  }

  get tracks(): Track[] {
    return [...this.byTarget.values()];
  }

  find(channel: Channel, target: number): Track | undefined {
    return this.byTarget.get(keyOf(channel, target));
  }

  /** A copy in which these tracks replace any on the same targets. */
  with(tracks: readonly Track[]): TrackSet {
    return new TrackSet(this.rig, [...this.tracks, ...tracks]);
  }

  valueAt(channel: Channel, target: number, time: number): readonly number[] {
    const track = this.find(channel, target);
    return track ? valueAt(track, time) : bindValue(this.rig, channel, target);
  }

  transformsAt(joint: number, times: Float32Array): TransformColumns {
    const [t, r, s] = jointChannels.map((channel) => {
      const track = this.find(channel, joint);
      if (!track) return columnOf(bindValue(this.rig, channel, joint));
      return valuesAt(track, track.times.length > 1 ? times : track.times);
    });
    return { t: t!, r: r!, s: s! };
  }

  transformAt(joint: number, time: number): Transform {
    return {
      t: this.valueAt("translation", joint, time) as Vector3,
      r: this.valueAt("rotation", joint, time) as Quaternion,
      s: this.valueAt("scale", joint, time) as Vector3,
    };
  }
}

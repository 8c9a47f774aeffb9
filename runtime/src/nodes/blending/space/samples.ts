import { field } from "../../../format/fields/fields.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { MixedClip } from "../../shared/mix-clock.ts";

export const sampleClipField = field.required(field.reference("Clip", "The clip.", "clip"));

export const positionRange = { step: 0.1 };

/** What every blend space's clips have after their position. */
export const sampleFields = {
  speed: field.number("Speed", "Scales the tempo as this clip gains weight.", 1, { min: -100, max: 100, step: 0.05 }),
  synced: field.boolean("Synced", "Off lets a clip, such as a long idle, keep its own time.", true),
};

export interface Sample extends MixedClip {
  readonly position: readonly number[];
  readonly measured: readonly (number | undefined)[];
}

/** Positions nearer than this are one position. */
const SAME_POSITION = 1e-4;

interface Entry {
  readonly clip: string;
  readonly speed: number;
  readonly synced: boolean;
}

/** The clips that can play. A missing one is left out, and so is the later of two at one position. */
export function readSamples<Listed extends Entry>(
  node: NodeBuilder,
  entries: readonly Listed[],
  place: (entry: Listed, player: MixedClip["player"]) => Pick<Sample, "position" | "measured">,
): Sample[] {
  if (entries.length === 0) node.warn("no-clips", ["clips"], "With no clips it gives the bind pose. Add a clip.");
  const samples: Sample[] = [];
  for (const [listed, entry] of entries.entries()) {
    const player = node.clip(entry.clip, ["clips", listed, "clip"], {
      skipRetargeting: node.attributes.retarget === false,
    });
    if (!player) continue;
    const { position, measured } = place(entry, player);
    const twin = samples.find((other) =>
      other.position.every((at, axis) => Math.abs(at - position[axis]!) <= SAME_POSITION),
    );
    if (twin) {
      const fix = measured.every((at) => at === 0) ? "If it walks in place, give it a velocity." : "Move one of them.";
      const message = `Clip ${twin.listed + 1} is at this position too, so this one never plays. ${fix}`;
      node.warn("same-position", ["clips", listed], message);
    } else samples.push({ player, listed, speed: entry.speed, synced: entry.synced, position, measured });
  }
  return samples;
}

export function describeSamples(samples: readonly Sample[]) {
  return samples.map(({ player, listed, position, measured }) => ({ clip: player.id, listed, position, measured }));
}

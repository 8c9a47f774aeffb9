import type { DatabaseReadings } from "@animgraph/runtime/debug";

export interface PlayableFrame {
  /** In metres a second, and in degrees a second to the left. */
  readonly speed: number;
  readonly turnRate: number;
  /** How long it lasts. */
  readonly seconds: number;
}

export function* playableFrames({ takes }: Pick<DatabaseReadings, "takes">): Generator<PlayableFrame> {
  for (const { speeds, turnRates, duration, unplayable } of takes) {
    const seconds = duration / Math.max(1, speeds.length - 1);
    const isBarred = new Uint8Array(speeds.length);
    for (const { start, end } of unplayable)
      isBarred.fill(1, Math.round(start / seconds), Math.round(end / seconds) + 1);
    for (const [frame, speed] of speeds.entries())
      if (!isBarred[frame]) yield { speed, turnRate: turnRates[frame]!, seconds };
  }
}

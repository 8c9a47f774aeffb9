import type { Address } from "../pose/heap.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import type { Morph } from "../rig/rig.ts";

/** What an engine does for morph targets. `Target` is one morph target of one primitive. */
export interface MorphDriver<Target> {
  readMorph(target: Target): number;
  writeMorphs(targets: readonly (readonly Target[])[], weights: Float32Array): void;
}

/** Writes the morphs that one graph can drive. The others belong to the game. */
export class MorphWriter<Target> {
  readonly driven: ReadonlySet<number>;
  /** In the rig's order, with none for a morph that is not driven. */
  readonly targets: readonly (readonly Target[])[];
  private readonly driver: MorphDriver<Target>;
  private readonly binds: Float32Array;
  private readonly written: Float32Array;

  constructor(
    driver: MorphDriver<Target>,
    morphs: readonly Morph[],
    targets: readonly (readonly Target[])[],
    driven: ReadonlySet<number>,
  ) {
    this.driver = driver;
    this.targets = targets.map((ofMorph, morph) => (driven.has(morph) ? ofMorph : []));
    this.binds = Float32Array.from(morphs, ({ bind }) => bind);
    this.written = new Float32Array(morphs.length).fill(NaN);
    this.driven = driven;
  }

  write(space: PoseSpace, pose: Address): void {
    if (this.driven.size === 0) return;
    space.readMorphs(pose, this.written);
    this.driver.writeMorphs(this.targets, this.written);
  }

  /** After a swap: puts back the bind weights, but for any that the game has set since the last pose. */
  release(): void {
    const { driver, written } = this;
    const untouched = this.targets.map((ofMorph, morph) =>
      ofMorph.filter((target) => driver.readMorph(target) === written[morph]),
    );
    driver.writeMorphs(untouched, this.binds);
  }
}

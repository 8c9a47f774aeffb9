import { createHash } from "node:crypto";

/** Random choices that a seed decides. */
export class Dice {
  private readonly seed: string;
  private rolls = 0;

  constructor(seed: string) {
    this.seed = seed;
  }

  /** From 0 up to, and without, 1. */
  fraction(): number {
    return (
      createHash("sha256")
        .update(`${this.seed}:${this.rolls++}`)
        .digest()
        .readUInt32LE() /
      2 ** 32
    );
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  pickByWeight<Item extends { readonly weight: number }>(items: readonly Item[]): Item {
    let rest = this.fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
    return items.find(({ weight }) => (rest -= weight) < 0)!;
  }
}

// The search that the kernel does, in plain JavaScript: boxes around 64 and 16 rows, and sums that stop early.
const SIZES = [64, 16] as const;

export class PlainSearch {
  private readonly features: Float32Array;
  private readonly width: number;
  private readonly lows: Float32Array[] = [];
  private readonly highs: Float32Array[] = [];

  constructor(features: Int16Array, width: number) {
    this.features = Float32Array.from(features);
    this.width = width;
    for (const size of SIZES) {
      const length = Math.ceil(features.length / width / size) * width;
      const [low, high] = [new Float32Array(length).fill(Infinity), new Float32Array(length).fill(-Infinity)];
      for (const [at, value] of features.entries()) {
        const bound = Math.floor(at / width / size) * width + (at % width);
        low[bound] = Math.min(low[bound]!, value);
        high[bound] = Math.max(high[bound]!, value);
      }
      this.lows.push(low);
      this.highs.push(high);
    }
  }

  search(query: Int16Array, limit: number): number {
    const { features, width } = this;
    const rows = features.length / width;
    let [best, least] = [-1, limit];
    for (let large = 0; large * 64 < rows; large++) {
      if (!this.mayBeat(0, large, query, least)) continue;
      for (let small = 4 * large; small < 4 * large + 4 && small * 16 < rows; small++) {
        if (!this.mayBeat(1, small, query, least)) continue;
        for (let row = 16 * small; row < 16 * small + 16 && row < rows; row++) {
          let cost = 0;
          for (let at = 0; at < width && cost < least; at++) {
            const difference = query[at]! - features[row * width + at]!;
            cost += difference * difference;
          }
          if (cost >= least) continue;
          best = row;
          least = cost;
        }
      }
    }
    return best;
  }

  private mayBeat(level: number, box: number, query: Int16Array, least: number): boolean {
    const { width } = this;
    const low = this.lows[level]!;
    const high = this.highs[level]!;
    let cost = 0;
    for (let at = 0; at < width && cost < least; at++) {
      const value = query[at]!;
      const difference = value - Math.max(low[box * width + at]!, Math.min(high[box * width + at]!, value));
      cost += difference * difference;
    }
    return cost < least;
  }
}

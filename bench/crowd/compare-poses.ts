import { type Assets, type Crowd, FRAME_SECONDS } from "./workload.ts";
import { type Contender, makeCrowd } from "./contenders/index.ts";

/** A share of the skeleton's reach. The peers slerp where we nlerp, but at weight 0.5 the two are the same. */
const POSITION_TOLERANCE = 1e-4;
const MOST_DEGREES = 0.1;
/** The second character has a head start, so that this is checked too. */
const CHARACTER = 1;

export interface Difference {
  /** In the file's units. */
  readonly distance: number;
  readonly degrees: number;
}

/** The largest difference between two crowds' matrices over some frames, and how far their joints reach. */
function differenceOf(ours: Crowd, theirs: Crowd, frames: number): Difference & { reach: number } {
  let [distance, degrees, reach] = [0, 0, 0];
  for (let frame = 0; frame < frames; frame++) {
    ours.frame();
    theirs.frame();
    const [actual, expected] = [ours.matrices(CHARACTER), theirs.matrices(CHARACTER)];
    if (actual.length === 0 || actual.length !== expected.length) return { distance: NaN, degrees: NaN, reach };
    for (let column = 0; column < expected.length; column += 4) {
      const axis = expected.slice(column, column + 3);
      const length = Math.hypot(...axis);
      const gap = Math.hypot(...axis.map((value, row) => value - actual[column + row]!));
      if (column % 16 === 12) [distance, reach] = [Math.max(distance, gap), Math.max(reach, length)];
      else if (length > 0) degrees = Math.max(degrees, ((gap / length) * 180) / Math.PI);
    }
  }
  return { distance, degrees, reach };
}

/** Throws unless two contenders do the same work from end to end of W's clips, with and without constant tracks. */
export async function comparePoses(assets: Assets, ours: Contender, theirs: Contender): Promise<Difference> {
  const { walk, run, layer } = assets.given;
  const frames = Math.ceil(Math.max(walk.duration, run.duration, layer.duration) / FRAME_SECONDS) + 1;
  let largest: Difference = { distance: 0, degrees: 0 };
  for (const tracks of ["whole", "moving"] as const) {
    const make = (name: Contender) => makeCrowd(name, assets, CHARACTER + 1, tracks);
    const { distance, degrees, reach } = differenceOf(await make(ours), await make(theirs), frames);
    if (!(distance <= POSITION_TOLERANCE * reach && degrees <= MOST_DEGREES)) {
      const gap = `${(1000 * distance).toFixed(3)} mm and ${degrees.toFixed(3)}°`;
      throw new Error(
        `"${ours}" and "${theirs}" differ by ${gap} on the ${tracks} tracks, so timing them means nothing.`,
      );
    }
    largest = { distance: Math.max(distance, largest.distance), degrees: Math.max(degrees, largest.degrees) };
  }
  return largest;
}

import { cpus } from "node:os";
import { basename, join, resolve } from "node:path";
import { animGraphCrowd } from "./animgraph-crowd.ts";
import { measure } from "./measure.ts";
import { threeCrowd } from "./three-crowd.ts";
import { loadWorkload, type Workload } from "./workload.ts";

const COUNTS = [1, 100, 1000];
/** A share of the skeleton's reach. three.js slerps where we nlerp, but at weight 0.5 the two are the same. */
const POSE_TOLERANCE = 1e-4;

/** Makes sure that both do the same work, and returns their largest difference in a joint's position. */
function comparePoses(workload: Workload): number {
  const [ours, theirs] = [animGraphCrowd(workload, 1), threeCrowd(workload, 1)];
  let [difference, reach] = [0, 0];
  for (let frame = 0; frame < 200; frame++) {
    ours.frame();
    theirs.frame();
    const expected = theirs.positions(0);
    reach = Math.max(reach, ...expected.map(Math.abs));
    difference = Math.max(difference, ...ours.positions(0).map((value, at) => Math.abs(value - expected[at]!)));
  }
  if (!(difference <= POSE_TOLERANCE * reach))
    throw new Error(`The poses differ by ${difference}, so timing them means nothing.`);
  return difference;
}

async function main(file: string): Promise<void> {
  const workload = await loadWorkload(file);
  const { rig, walk, run, layer } = workload;
  console.log(`${basename(file)}, ${rig.joints.length} joints: ${walk.name} and ${run.name}, with ${layer.name} added`);
  console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? "an unknown processor"}`);
  console.log(`The poses agree within ${(comparePoses(workload) * 1000).toFixed(3)} mm.\n`);
  console.log("| Characters | Library | µs per character and frame (least to most) | Garbage, bytes | Times faster |");
  console.log("|---:|---|---:|---:|---:|");
  for (const count of COUNTS) {
    const results = measure([threeCrowd(workload, count), animGraphCrowd(workload, count)], count);
    for (const { name, median, least, most, garbage } of results) {
      const time = `${median.toFixed(2)} (${least.toFixed(2)} to ${most.toFixed(2)})`;
      console.log(
        `| ${count} | ${name} | ${time} | ${garbage.toFixed(0)} | ${(results[0]!.median / median).toFixed(1)} |`,
      );
    }
  }
}

const [given] = process.argv.slice(2);
const mannequin = join(import.meta.dirname, "../public/samples/mannequin.glb");
await main(given ? resolve(process.env.INIT_CWD ?? ".", given) : mannequin).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

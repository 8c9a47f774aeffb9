import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

/** The bytes that are still reachable, on the JavaScript heap and in array buffers, less machine code. It runs no finalizer. */
export function liveBytes() {
  collect();
  collect();
  const data = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith("code"));
  return data.reduce((sum, space) => sum + space.space_used_size, process.memoryUsage().arrayBuffers);
}

const youngBytes = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

/**
 * The bytes of garbage per call once the compiler has settled. It counts the young generation's growth over batches
 * too short to fill it, less the cost of looking, and takes the least: warming up allocates, steady garbage is in all.
 */
export function garbagePerCall(work, calls = 500, batches = 200) {
  const measure = (count) => {
    collect({ type: "minor" });
    const before = youngBytes();
    for (let call = 0; call < count; call++) work();
    return youngBytes() - before;
  };
  // In turns, because looking costs less once it is compiled.
  const rounds = Array.from({ length: batches }, () => [measure(calls), measure(0)]);
  const least = (side) => Math.min(...rounds.map((round) => round[side]));
  return Math.max(0, least(0) - least(1)) / calls;
}

import { BUDGET, EXAMPLE, measureEntries, tableOf } from "./measure.ts";

const bundles = await measureEntries();
console.log(tableOf(bundles));
const { gzipped } = bundles.find(({ entry }) => entry === EXAMPLE)!;
if (gzipped > BUDGET) {
  console.error(`${EXAMPLE} is ${gzipped - BUDGET} bytes past its budget of ${BUDGET}. Fetch heavy nodes on demand.`);
  process.exitCode = 1;
}

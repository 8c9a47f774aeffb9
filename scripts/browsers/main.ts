// Fails if the runtime uses anything that the oldest browsers in the README lack.
import { newerCalls, newerSyntax, shippedFiles } from "./check.ts";
import { FLOOR } from "./floor.ts";

const files = shippedFiles("runtime/src");
const faults = [...newerCalls(files), ...newerSyntax(files)];
if (faults.length > 0) {
  const browsers = Object.entries(FLOOR).map((each) => each.join(" "));
  console.error(`${faults.join("\n")}\nThe runtime must work in ${browsers.join(", ")}. Use what those have.`);
  process.exitCode = 1;
}

import { createRequire } from "node:module";
import { join } from "node:path";

const NAMES = ["@animgraph/runtime", "animgraph"];

/** The name that a game has installed the package under. Vite does not pre-bundle a linked package. */
export function findRuntime(root: string): { name: string; isLinked: boolean } {
  const require = createRequire(join(root, "package.json"));
  for (const name of NAMES) {
    try {
      return { name, isLinked: !require.resolve(`${name}/load`).includes("node_modules") };
    } catch {
      // It may have the other name.
    }
  }
  throw new Error(`animgraph: The runtime cannot be found from ${root}. Install it as ${NAMES.join(" or ")}.`);
}

import { join } from "node:path";
import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.ts";
import { FOLDER, oldest } from "./oldest.ts";

const isEngine = (id: string) => Object.keys(oldest).some((name) => `${id}/`.startsWith(`${name}/`));

export default defineConfig({
  resolve: usual.resolve,
  plugins: [
    {
      name: "oldest-engines",
      enforce: "pre",
      resolveId(id) {
        return isEngine(id) ? this.resolve(id, join(FOLDER, "package.json")) : undefined;
      },
    },
  ],
  test: {
    testTimeout: usual.test?.testTimeout,
    execArgv: usual.test?.execArgv,
    include: ["runtime/src/{binding,babylon,three}/**/*.test.ts"],
    exclude: ["**/*.samples.test.ts"],
    // These fail with no binding at all. An older GLTFLoader takes a node that is in two scenes out of the first, and
    // three-vrm's `combineSkeletons` breaks the mannequin's skin. Babylon.js 8 allocates when a morph's weight changes
    // while another is at 0, as in the clip Move.
    testNamePattern:
      /^(?!.*three\.js.*and a second scene|.*three-vrm's springs and humanoid|.*Babylon.*'Move' leaves no garbage)/,
    setupFiles: ["scripts/engines/testing/older-three.ts"],
    server: { deps: { inline: ["@pixiv/three-vrm"] } },
  },
});

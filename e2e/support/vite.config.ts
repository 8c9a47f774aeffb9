import { mergeConfig } from "vite";
import config from "../../vite.config.ts";

// The dev server for E2E_DEV=1. Saving a file must not reload the page under a running test.
export default mergeConfig(config, {
  cacheDir: `node_modules/.vite-e2e-${process.env.E2E_PORT ?? "default"}`,
  server: { hmr: false, watch: { ignored: ["**"] } },
});

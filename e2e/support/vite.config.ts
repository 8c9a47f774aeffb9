import { mergeConfig } from "vite";
import config from "../../vite.config.ts";

export default mergeConfig(config, {
  cacheDir: `node_modules/.vite-e2e-${process.env.E2E_PORT ?? "default"}`,
  // With E2E_DEV=1, saving a file must not reload the page under a running test.
  server: { hmr: false, watch: { ignored: ["**"] } },
  // Otherwise Vite compresses the editor again for every page.
  preview: { headers: { "Content-Encoding": "identity" } },
});

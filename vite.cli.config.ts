import { defineConfig } from "vite";

// The runtime's source is bundled in, so the CLI runs whatever name the package was installed under.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  resolve: { tsconfigPaths: true },
  ssr: { noExternal: [/^@animgraph\//] },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: { output: { banner: "#!/usr/bin/env node" } },
  },
});

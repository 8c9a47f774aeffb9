import { readFileSync } from "node:fs";
import { isolatedDeclarationSync } from "rolldown/experimental";
import { defineConfig, type Plugin } from "vite";
import cli from "./vite.cli.config.ts";

const ENTRY = "src/vite/index.ts";

/** The entry's exports name no type from another of our files, so its own declarations are all that a game needs. */
const declarations: Plugin = {
  name: "declarations",
  generateBundle() {
    const { code, errors } = isolatedDeclarationSync(ENTRY, readFileSync(ENTRY, "utf8"));
    if (errors[0]) this.error(errors[0].message);
    this.emitFile({ type: "asset", fileName: "index.d.ts", source: code });
  },
};

// The Vite plugin is bundled as the CLI is.
export default defineConfig({
  ...cli,
  plugins: [declarations],
  build: { ...cli.build, ssr: ENTRY, outDir: "dist/vite", rolldownOptions: { external: ["vite"] } },
});

import type { KnipConfig } from "knip";

export default {
  treatConfigHintsAsErrors: true,
  // Each engine is imported by its own entry point alone, which is what makes it optional.
  rules: { optionalPeerDependencies: "off" },
  compilers: { css: (text) => (text.match(/(?<=@)import [^;]+;/g) ?? []).join("\n") },
  workspaces: {
    ".": {
      entry: [
        "src/cli/main.ts",
        "src/vite/index.ts",
        "examples/*/main.{ts,tsx}",
        // These are named by a path, and never imported.
        "examples/style.css",
        "bench/crowd/page.ts",
        "bench/editor/bare.tsx",
        "bench/matching/build.ts",
        "bench/packing/first-load.ts",
        "e2e/guide/scenes/*.{ts,tsx}",
        "e2e/support/{crowd-page,routes-page,vite.config}.ts",
        "e2e/package/game/*.{js,jsx}",
        "scripts/fuzz/limits/{write,play}-project.ts",
        "scripts/engines/{vitest.config,testing/older-three}.ts",
        "scripts/monkey/game-page.ts",
        "scripts/fuzz/testing/helpers.d.ts",
        "src/cli/testing/paused-writer.ts",
      ],
      project: ["{src,bench,examples,e2e,scripts}/**/*.{ts,tsx,js,jsx,mjs,css}"],
      playwright: { config: ["playwright.config.ts", "e2e/package/playwright.config.ts"] },
    },
    runtime: {
      entry: [
        "src/{index,authoring,controllers}.ts",
        "src/{debug,fit,gltf,load,babylon,three,rapier,havok,react}/index.ts",
        "src/**/*.test.ts",
      ],
      project: ["src/**/*.{ts,css}"],
    },
    pipeline: { entry: ["src/**/*.test.ts"], project: ["src/**/*.{ts,css}"], includeEntryExports: true },
    editor: {
      entry: ["src/**/*.test.ts", "src/io/open/testing/open-each.ts"],
      project: ["src/**/*.{ts,tsx,css}"],
    },
  },
} satisfies KnipConfig;

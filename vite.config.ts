import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  worker: { format: "es" },
  // Vite does not look into workers, and would reload the page on meeting their libraries in the middle of a drop.
  optimizeDeps: { entries: ["index.html", "editor/src/io/**/worker.ts"] },
  build: { outDir: "dist/editor", chunkSizeWarningLimit: 2000, license: { fileName: "LICENSES.md" } },
});

import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: { outDir: "dist/editor", chunkSizeWarningLimit: 2000 },
});

import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

/** The address that Vite prints leads to the examples, and not to the editor's page. */
const startAtExamples: Plugin = {
  name: "start-at-examples",
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      if (request.url === "/") response.writeHead(302, { location: "/examples/" }).end();
      else next();
    });
  },
};

/** The editor on the examples' own origin, where the live link needs no server. */
const serveEditor: Plugin = {
  name: "serve-editor",
  configureServer({ middlewares }) {
    middlewares.use((request, _response, next) => {
      request.url = request.url
        ?.replace(/^\/editor\/?(?=\?|$)/, "/index.html")
        .replace(/^(?:\/editor)?\/(?=favicon\.svg|samples\/)/, "/public/");
      next();
    });
  },
};

// The repository is the root, so that the examples reach the sample graph and the mannequin where they lie.
export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  plugins: [startAtExamples, serveEditor],
  publicDir: false,
  cacheDir: "node_modules/.vite-examples",
  optimizeDeps: { entries: ["examples/*/index.html", "index.html", "editor/src/io/**/worker.ts"] },
  worker: { format: "es" },
  // Stands in for installing the package: "@animgraph/runtime" is the source in this repository.
  resolve: { tsconfigPaths: true },
});

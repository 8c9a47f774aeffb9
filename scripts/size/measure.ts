import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin, type Rolldown } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { hasFootLock } from "../../runtime/src/format/linked-files.ts";

/** The most gzipped bytes that the README's example may download, less the engine. */
export const BUDGET = 110_000;
export const EXAMPLE = "The README's example";
/** The example counts all that this graph downloads. */
const SAMPLE = "public/samples/third-person.animgraph.json";

export interface Bundle {
  readonly entry: string;
  readonly minified: number;
  readonly gzipped: number;
  /** Gzipped bytes that are fetched only when a file calls for them. */
  readonly onDemand: number;
  readonly code: string;
  /** The files that went into it. */
  readonly modules: readonly string[];
  /** The files that a game has downloaded once it has fetched one of the parts on demand. */
  modulesWith(this: void, part: string): readonly string[];
  /** The packages that it bundles or imports. */
  readonly packages: readonly string[];
}

const engines = Object.keys(manifest.peerDependencies);
const packageOf = (specifier: string) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)![0];
const EXAMPLE_FILE = resolve("readme-example.ts");

/** Serves the README's first block of TypeScript as a module that imports the built package. */
const readmeExample: Plugin = {
  name: "readme-example",
  enforce: "pre",
  resolveId(id, importer) {
    if (id === EXAMPLE_FILE) return id;
    if (importer !== EXAMPLE_FILE) return undefined;
    const built = (manifest.exports as Record<string, string>)[id.replace("@animgraph/runtime", ".")];
    // The rest is the game's own code.
    return built ? resolve(built) : { id, external: true };
  },
  load: (id) =>
    id === EXAMPLE_FILE ? /^```ts\r?\n([^]*?)^```/m.exec(readFileSync("README.md", "utf8"))![1] : undefined,
};

/** Bundles a module and all that it exports, as a game's bundler would. The game brings its own engine. */
async function measure(entry: string, input: string): Promise<Bundle> {
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [readmeExample],
    // Under a test runner, the default would be "test".
    define: { "process.env.NODE_ENV": '"production"', "import.meta.env.PROD": "true" },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "strict",
        external: (id) => engines.some((name) => `${id}/`.startsWith(`${name}/`)),
      },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((each) => each.type === "chunk");
  const gzipped = (list: typeof chunks) => list.reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);
  const withImports = (first: typeof chunks) => {
    const needed = new Set(first);
    for (const { imports } of needed) for (const each of chunks) if (imports.includes(each.fileName)) needed.add(each);
    return [...needed];
  };
  const fetchesLock = entry === EXAMPLE && hasFootLock(JSON.parse(readFileSync(SAMPLE, "utf8")));
  const eager = withImports(chunks.filter(({ isEntry, name }) => isEntry || (fetchesLock && name === "foot-lock")));
  const code = eager.map((chunk) => chunk.code).join("");
  const bundled = chunks.flatMap(({ moduleIds }) =>
    moduleIds.flatMap((id) => id.split("/node_modules/").slice(1).slice(-1)),
  );
  const imported = chunks.flatMap(({ imports }) => imports.filter((id) => !/^(assets|\.+)\//.test(id)));
  return {
    entry,
    minified: Buffer.byteLength(code),
    gzipped: gzipped(eager),
    onDemand: gzipped(chunks) - gzipped(eager),
    code,
    modules: chunks.flatMap(({ moduleIds }) => moduleIds),
    modulesWith: (part) =>
      withImports(chunks.filter(({ isEntry, name }) => isEntry || name === part)).flatMap(({ moduleIds }) => moduleIds),
    packages: [...new Set([...bundled, ...imported].map(packageOf))].sort(),
  };
}

export async function measureEntries(): Promise<Bundle[]> {
  const bundles = [await measure(EXAMPLE, EXAMPLE_FILE)];
  for (const [entry, path] of Object.entries(manifest.exports)) {
    if (path.startsWith("./runtime/")) bundles.push(await measure(entry, path));
  }
  return bundles;
}

export function tableOf(bundles: readonly Bundle[]): string {
  const kilobytes = (bytes: number) => (bytes / 1000).toFixed(1);
  const nameOf = (entry: string) => (entry === EXAMPLE ? entry : `\`@animgraph/runtime${entry.slice(1)}\``);
  return [
    "| Bundle | Minified, kB | Gzipped, kB | On demand, gzipped, kB |",
    "| --- | ---: | ---: | ---: |",
    ...bundles.map(
      ({ entry, minified, gzipped, onDemand }) =>
        `| ${nameOf(entry)} | ${[minified, gzipped, onDemand].map(kilobytes).join(" | ")} |`,
    ),
  ].join("\n");
}

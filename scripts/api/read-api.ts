import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, type IConfigFile } from "@microsoft/api-extractor";
import { type ApiItem, ApiModel } from "@microsoft/api-extractor-model";

export interface EntryPoint {
  /** As a game imports it. */
  readonly name: string;
  readonly exports: readonly ApiItem[];
}

export interface Api {
  readonly entryPoints: readonly EntryPoint[];
  /** Every declaration that a user's type checker can reach, in full and without comments. */
  readonly report: string;
}

export const PAGE_FILE = "docs/api.md";
export const REPORT_FILE = "runtime/api-report.md";

const PACKAGE = resolve("runtime/package.json");
/** A module with a namespace for each entry point, so that the report has what they share only once. */
const WHOLE = "whole-package.d.ts";

/** Each entry point's declarations, as a path under `dist`. */
function listEntryPoints(): { name: string; file: string }[] {
  const manifest = JSON.parse(readFileSync(PACKAGE, "utf8")) as { name: string; exports: Record<string, string> };
  return Object.entries(manifest.exports)
    .map(([path, file]) => ({ name: manifest.name + path.slice(1), file }))
    .filter(({ file }) => file.endsWith(".js"))
    .map(({ name, file }) => ({ name, file: file.replace(/^\.\/dist\/(.*)\.js$/, "$1.d.ts") }));
}

function configure(folder: string, file: string, outputs: Partial<IConfigFile> = {}): ExtractorConfig {
  const compilerOptions = { module: "preserve", target: "es2023", strict: true, skipLibCheck: true, types: [] };
  return ExtractorConfig.prepare({
    packageJsonFullPath: PACKAGE,
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, file),
      compiler: { overrideTsconfig: { compilerOptions, files: [file] } },
      newlineKind: "lf",
      ...outputs,
    },
  });
}

function extract(config: ExtractorConfig, compilerState: CompilerState): void {
  Extractor.invoke(config, { compilerState, localBuild: true, messageCallback: (each) => (each.handled = true) });
}

function readExports(folder: string, file: string, compilerState: CompilerState): readonly ApiItem[] {
  const apiJsonFilePath = join(folder, "api.json");
  extract(configure(folder, file, { docModel: { enabled: true, apiJsonFilePath } }), compilerState);
  return new ApiModel().loadPackage(apiJsonFilePath).entryPoints[0]!.members;
}

function readReport(folder: string, compilerState: CompilerState): string {
  const places = { reportFileName: "whole", reportFolder: folder, reportTempFolder: join(folder, "temp") };
  const apiReport = { enabled: true, includeForgottenExports: true, ...places };
  extract(configure(folder, WHOLE, { apiReport }), compilerState);
  const [, code = ""] = readFileSync(join(folder, "whole.api.md"), "utf8").split(/^```.*$/m);
  return `# The public API

\`npm run docs:api\` writes this report, and a test fails when it is out of date. Each namespace lists an entry point's
exports. A line that changes or goes may break a game. The suffix \`_2\` tells apart declarations of one name.

\`\`\`ts
${code.replace(/^ *\/\/.*\n/gm, "").trim()}
\`\`\`
`;
}

/** Reads what the runtime's package exports from its present source, whatever was last built. */
export function readApi(): Api {
  // Beside node_modules, for the engines' types to be found, but not in it, where all would count as another package's.
  mkdirSync("dist", { recursive: true });
  const folder = mkdtempSync(resolve("dist/api-"));
  try {
    const tsc = ["node_modules/typescript/bin/tsc", "-p", "runtime/tsconfig.build.json", "--emitDeclarationOnly"];
    execFileSync(process.execPath, [...tsc, "--outDir", folder], { stdio: "inherit" });
    const entryPoints = listEntryPoints();
    const namespaces = entryPoints.map(
      ({ name, file }) => `export * as ${name.split("/").at(-1)} from "./${file.replace(".d.ts", ".js")}";\n`,
    );
    writeFileSync(join(folder, WHOLE), namespaces.join(""));
    const compilerState = CompilerState.create(configure(folder, WHOLE));
    return {
      entryPoints: entryPoints.map(({ name, file }) => ({ name, exports: readExports(folder, file, compilerState) })),
      report: readReport(folder, compilerState),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { NodeDefinition } from "@animgraph/runtime";
import { catalog } from "@animgraph/runtime/authoring";
import { Option } from "commander";
import { Failure } from "../failure.ts";
import { definitionProblems, looksLikeDefinition } from "./check-definition.ts";
import { entryPoints, LENT_RUNTIME, LinkedModules } from "./link-modules.ts";

/** What `nodesOption` adds to a command's options. */
export interface NodesOption {
  readonly nodes?: readonly string[];
}

/** `--nodes`, for `addOption`. Hand its value to `loadNodes`. */
export function nodesOption(): Option {
  const help = "a JavaScript or TypeScript module that exports nodes made with defineNode; repeatable";
  return new Option("--nodes <module>", help).argParser((path, before: string[] | undefined) => [
    ...(before ?? []),
    path,
  ]);
}

export interface ExportedNode {
  readonly definition: NodeDefinition;
  /** The module as the command line names it, and as it is linked. */
  readonly path: string;
  readonly module: string;
  /** The export's name, and the index in it if it is an array. */
  readonly keys: readonly (string | number)[];
}

async function importFrom(folder: string, module: string, path: string, linked: LinkedModules) {
  try {
    return (await import(pathToFileURL(join(folder, module)).href)) as Readonly<Record<string, unknown>>;
  } catch (error) {
    const { message = String(error), stack = "" } = error instanceof Error ? error : {};
    const [, thrower = "", line] = /\/(\d+\.mjs):(\d+)/.exec(stack) ?? [];
    const place = line ? ` (${linked.sourceOf(thrower)}, line ${line})` : "";
    const plain = message
      .replace(/\.\/(\d+\.mjs)/g, (whole, name: string) => linked.sourceOf(name) ?? whole)
      .replace("./runtime.mjs", "@animgraph/runtime");
    throw new Failure(`${path}: error: The module failed as it loaded: ${plain}${place}`);
  }
}

function nodesAmong(exports: Readonly<Record<string, unknown>>, path: string, module: string): ExportedNode[] {
  const values = Object.entries(exports).flatMap(([name, value]) => {
    const items: unknown[] | undefined = Array.isArray(value) ? value : undefined;
    return items?.map((item, index) => ({ keys: [name, index], value: item })) ?? [{ keys: [name], value }];
  });
  const nodes = values.flatMap(({ keys, value }) => {
    const place = `${path}: error: export ${keys.map((key, at) => (at > 0 ? `[${key}]` : key)).join("")}`;
    if (!looksLikeDefinition(value)) {
      if (keys[0] === "default" && keys.length > 1)
        throw new Failure(`${place}: This is not a node made with defineNode.`);
      return [];
    }
    const problems = definitionProblems(value);
    if (problems.length > 0) throw new Failure(problems.map((problem) => `${place}: ${problem}`).join("\n"));
    return { definition: value as unknown as NodeDefinition, path, module, keys };
  });
  if (nodes.length > 0) return nodes;
  throw new Failure(`${path}: error: It exports no node. Export what defineNode returns, or an array of them.`);
}

/** One definition may be exported under several names. */
function withoutRepeats(nodes: readonly ExportedNode[]): ExportedNode[] {
  const byType = new Map<string, ExportedNode>();
  for (const node of nodes) {
    const { type } = node.definition;
    const taken = (by: string) =>
      new Failure(`${node.path}: error: The type "${type}" is that of ${by}. Choose another.`);
    const other = byType.get(type) ?? node;
    if (catalog.has(type)) throw taken("a built-in node");
    if (other.definition !== node.definition) throw taken(`another node, in ${other.path}`);
    byType.set(type, other);
  }
  return [...byType.values()];
}

async function run(paths: readonly string[]): Promise<{ nodes: ExportedNode[]; linked: LinkedModules }> {
  const linked = new LinkedModules();
  const modules = new Map<string, string>();
  for (const path of paths) modules.set(path, await linked.add(path));
  const folder = await mkdtemp(join(tmpdir(), "animgraph-nodes-"));
  try {
    await Promise.all([...linked.code].map(([name, code]) => writeFile(join(folder, name), code)));
    Reflect.set(globalThis, LENT_RUNTIME, entryPoints);
    const nodes: ExportedNode[] = [];
    for (const [path, module] of modules) {
      nodes.push(...nodesAmong(await importFrom(folder, module, path, linked), path, module));
    }
    return { nodes: withoutRepeats(nodes), linked };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs modules, and gives their checked nodes with where each is exported. */
export async function findNodes(paths: readonly string[]): Promise<ExportedNode[]> {
  return paths.length === 0 ? [] : (await run(paths)).nodes;
}

/** Runs the modules that `--nodes` names, and gives their checked definitions. */
export async function loadNodes(paths: readonly string[] = []): Promise<NodeDefinition[]> {
  return (await findNodes(paths)).map(({ definition }) => definition);
}

/** The same modules for a browser, by file name. The default export of `index.mjs` is the list of definitions. */
export async function linkNodesForPage(paths: readonly string[]): Promise<ReadonlyMap<string, string>> {
  const { nodes, linked } = await run(paths);
  if (linked.browserProblem) throw new Failure(linked.browserProblem);
  const imports = nodes.map(({ module }, index) => `import * as m${index} from "./${module}";`);
  const items = nodes.map(({ keys }, index) => `m${index}${keys.map((key) => JSON.stringify([key])).join("")}`);
  return new Map([...linked.code, ["index.mjs", `${imports.join("\n")}\nexport default [${items.join(", ")}];`]]);
}

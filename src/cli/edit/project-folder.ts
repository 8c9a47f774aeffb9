import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure } from "../failure.ts";
import { followLinks } from "../follow-links.ts";

/** Both paths are absolute, and lead through no symbolic link to a folder. */
export interface Project {
  readonly root: string;
  readonly graph: string;
}

const ROOT_MARKS = ["package.json", ".git"];

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The nearest package or repository around the graph, else the working folder if it holds it, else its own. */
async function defaultRoot(graph: string): Promise<string> {
  const [home = "", temp = "", working = ""] = await Promise.all([homedir(), tmpdir(), process.cwd()].map(followLinks));
  const isPersonal = (folder: string) => dirname(folder) === folder || isInside(folder, home);
  const own = dirname(graph);
  if (isPersonal(own)) {
    const fix = "Keep the graph in a folder of its own, or name the project's folder with --root.";
    throw new Failure(`${graph}: error: ${own} is too wide to open to the editor. ${fix}`);
  }
  const around: string[] = [];
  for (let folder = own; !isPersonal(folder) && folder !== temp; folder = dirname(folder)) around.push(folder);
  const marked = around.find((folder) => ROOT_MARKS.some((mark) => existsSync(join(folder, mark))));
  return marked ?? (around.includes(working) ? working : own);
}

async function givenRoot(path: string): Promise<string> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return realpath(path);
  throw new Failure(`${path}: error: There is no such folder. Check --root.`);
}

/** The graph need not exist yet. */
export async function findProject(graphPath: string, rootPath: string | undefined): Promise<Project> {
  const fail = (message: string) => new Failure(`${graphPath}: error: ${message}`);
  if ((await stat(graphPath).catch(() => undefined))?.isDirectory())
    throw fail("This is a folder. Name a graph in it.");
  if (!/\.json$/i.test(graphPath)) throw fail("A graph's name ends in .json, as in hero.animgraph.json.");
  const [folder, target] = await Promise.all([dirname(resolve(graphPath)), resolve(graphPath)].map(followLinks));
  if (!folder || !target) throw fail("A symbolic link on its path leads nowhere. Mend or remove the link.");
  const graph = join(folder, basename(graphPath));
  const root = rootPath === undefined ? await defaultRoot(graph) : await givenRoot(rootPath);
  const outside = [graph, target].find((path) => !isInside(root, path));
  if (outside) throw fail(`${outside} is outside the project folder, ${root}. Name one that holds it with --root.`);
  return { root, graph };
}

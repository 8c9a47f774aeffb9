// What the manual points at must exist. `e2e/guide.games.spec.ts` runs its code.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => `${folder}/${name}`.replaceAll("\\", "/"));
const docs = filesIn("docs");
const pages = ["README.md", "runtime/README.md", ...docs.filter((path) => path.endsWith(".md"))];
const { scripts } = JSON.parse(read("package.json"));

const proseOf = (page) => read(page).replace(/^```[^]*?^```/gm, "");

/** Every match in the manual, as `[page, ...groups]`. */
function mentions(pattern, textOf = read) {
  const found = pages.flatMap((page) =>
    Array.from(textOf(page).matchAll(pattern), (match) => [page, ...match.slice(1)]),
  );
  expect(found.length).toBeGreaterThan(5);
  return found;
}

/** As GitHub makes them: punctuation goes, spaces become hyphens, and repeats are numbered. */
function anchorsOf(page) {
  const anchors = new Set();
  for (const [, heading] of proseOf(page).matchAll(/^#+ (.*)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function links() {
  return mentions(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g, proseOf).map(([page, path, anchor]) => ({
    page,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

test("every link leads to a file, and to a heading in it", () => {
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).has(anchor));
  expect(links().filter(isBroken)).toEqual([]);
});

test("the README lists every page, and every picture is shown", () => {
  const all = links();
  const isReached = (path) =>
    all.some(({ page, target }) => target === path && (page === "README.md" || !path.endsWith(".md")));
  expect(docs.filter((path) => posix.extname(path) && !isReached(path))).toEqual([]);
});

test("every npm script that is named exists", () => {
  expect(mentions(/npm run ([\w:-]+)/g).filter(([, name]) => !(name in scripts))).toEqual([]);
});

test("every command and option of the command line that is named exists", () => {
  const help = (...command) => execFileSync(process.execPath, ["dist/cli/main.js", ...command, "--help"]).toString();
  const commands = Array.from(help().matchAll(/^ {2}(?!help)([a-z]+) /gm), ([, name]) => name);
  const optionsIn = (text) => text.match(/--[a-z][a-z-]*/g) ?? [];
  const options = new Map(commands.map((name) => [name, optionsIn(help(name))]));
  const isWrong = ([, name, rest]) =>
    !options.has(name) || optionsIn(rest).some((each) => !options.get(name).includes(each));
  expect(mentions(/(?:^|`|npx )animgraph ([a-z]+)([^`\n]*)/gm).filter(isWrong)).toEqual([]);

  const offered = new Set([...options.values()].flat().filter((option) => option !== "--help"));
  expect(new Set(optionsIn(read("docs/cli.md")))).toEqual(offered);
});

test.each(["docs/architecture.md", "docs/internals.md"])("every file and folder that %s names exists", (page) => {
  const paths = ["bench", "e2e", "editor/src", "examples", "pipeline/src", "runtime/src", "scripts", "src"]
    .flatMap(filesIn)
    .concat(docs, "runtime/kernels", "editor", "examples", "src");
  const named = Array.from(proseOf(page).matchAll(/`([a-z][\w./-]*?)(?:\/|(\.(?:ts|tsx|mjs|md)))`/g));
  const exists = (name) => existsSync(name) || paths.some((path) => `/${path}`.endsWith(`/${name}`));
  expect(named.length).toBeGreaterThan(page.endsWith("architecture.md") ? 20 : 10);
  expect(named.map(([, name, extension = ""]) => name + extension).filter((name) => !exists(name))).toEqual([]);
});

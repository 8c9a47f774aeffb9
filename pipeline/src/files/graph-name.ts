import { fileKey, stemOf } from "./paths.ts";

const LONGEST = 100;

/** `hero.animgraph.json` for `hero`, with or without that ending. */
export function graphFileName(typed: string): string {
  return `${stemOf(typed.trim())}.animgraph.json`;
}

/** Why a graph cannot have this name among its project's files. */
export function graphNameProblem(typed: string, paths: Iterable<string>): string | undefined {
  const stem = stemOf(typed.trim());
  if (stem === "" || stem.length > LONGEST) return `Give it a name of 1 to ${LONGEST} characters.`;
  if (/^\.|[/\\:*?"<>|#%\p{Cc}]/u.test(stem))
    return 'It names a file and a URL, so leave out / \\ : * ? " < > | # % and a dot at the start.';
  const namesake = [...paths].find((path) => fileKey(path) === fileKey(graphFileName(typed)));
  return namesake && `The project has a ${namesake} already. Choose another name.`;
}

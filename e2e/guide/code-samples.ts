export interface Sample {
  /** The page and the line of its opening fence. */
  readonly place: string;
  readonly language: "ts" | "json" | "sh";
  /** Where it goes in a game's folder. Commands go nowhere. */
  readonly file: string | undefined;
  readonly text: string;
  /** What its `// prints …` comments promise. */
  readonly prints: readonly string[];
}

const FENCED = /^[ \t>]*(`{3,}|~{3,})(.*)\n([^]*?)^[ \t>]*\1[ \t]*$/gm;

/**
 * Every code block of a page. TypeScript names its file in a first-line comment, or else continues the block before.
 * JSON names its file after the language. A block that could not be run is refused, so that none goes untested.
 */
export function codeSamples(page: string, markdown: string): Sample[] {
  const unfenced = /```|~~~|<pre|\n\n(?: {4}|\t)\S/.exec(markdown.replace(FENCED, ""));
  if (unfenced) throw new Error(`${page} has code outside a closed fence. Put it in one.`);
  let module = `src/${page.replace(/\W/g, "-")}.ts`;
  return [...markdown.matchAll(FENCED)].map(({ 2: info = "", 3: text = "", index }) => {
    const place = `${page}:${markdown.slice(0, index).split("\n").length}`;
    const [language, named] = info.trim().split(" ");
    const prints = [...text.matchAll(/\/\/ prints (.*)/g)].map((match) => match[1]!);
    if (language === "sh") return { place, language, file: undefined, text, prints };
    if (language === "json" && named) return { place, language, file: named, text, prints };
    if (language !== "ts" && language !== "tsx")
      throw new Error(`${place}: no test can run this block. Mark it ts, tsx, sh, or json FILE.`);
    module = /^\/\/ (\S+\.tsx?)\n/.exec(text)?.[1] ?? module;
    return { place, language: "ts", file: module, text, prints };
  });
}

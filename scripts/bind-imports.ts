import type { Plugin } from "vite";

const NAMED_IMPORT = /^import \{([^}]+)\} from ("(?!vitest")[^"]+");$/;

/**
 * Vitest turns each use of an imported name into a call of a getter, which V8 cannot inline. This copies the names into
 * constants. That means the same while no module is in a cycle or exports a variable, and the linter refuses both.
 */
export function bindImports(): Plugin {
  return {
    name: "bind-imports",
    enforce: "post",
    transform: {
      filter: { id: /\.tsx?$/ },
      // The compiler has put each import on a line of its own. Lines stay where they are, so its source map holds.
      handler(code) {
        const lines = code.split("\n");
        const head = lines.findIndex((line) => !/^(import |export .* from |\/[/*]| ?\*|$)/.test(line));
        return { code: lines.map((line, at) => (at < head ? bind(line) : line)).join("\n"), map: null };
      },
    },
  };
}

function bind(line: string): string {
  const [, list, source] = NAMED_IMPORT.exec(line) ?? [];
  if (!list?.trim()) return line;
  const names = list.split(",").map((entry) => {
    const [exported, local = exported] = entry.trim().split(" as ");
    return { exported, local };
  });
  const imports = names.map(({ exported, local }) => `${exported} as __${local}`);
  const constants = names.map(({ local }) => `${local} = __${local}`);
  return `import { ${imports.join(", ")} } from ${source}; const ${constants.join(", ")};`;
}

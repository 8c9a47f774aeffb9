// Turns declarations into TypeScript that is fit to show.
import { execFileSync } from "node:child_process";
import { type ApiDeclaredItem, ApiItemKind, ApiMethod, ApiMethodSignature } from "@microsoft/api-extractor-model";

/** A longer type is left to the reader's editor. */
const MOST_LINES = 40;
const SEPARATOR = "\n// next\n";
const KINDS_WITH_BODY = [ApiItemKind.Class, ApiItemKind.Interface, ApiItemKind.Enum];

function statementOf({ kind, excerpt }: ApiDeclaredItem): string {
  const text = excerpt.text.replace(/^(export |declare )+/, "");
  if (kind === ApiItemKind.Variable) return `const ${text}`;
  return KINDS_WITH_BODY.includes(kind) ? `${text} {}` : text;
}

function shorten(code: string): string {
  const text = code.trim().replace(/(\s*\{\}|;)$/, "");
  return text.split("\n").length <= MOST_LINES ? text : text.replace(/^(const \w+:|type .*? =)\s[^]*/, "$1 …");
}

/** The exports' signatures, laid out by the project's formatter in a single run. */
export function formatSignatures(items: readonly ApiDeclaredItem[]): Map<ApiDeclaredItem, string> {
  const biome = ["node_modules/@biomejs/biome/bin/biome", "format", "--stdin-file-path=api.d.ts", "--line-width=100"];
  const input = items.map(statementOf).join(SEPARATOR);
  const formatted = execFileSync(process.execPath, biome, { input, encoding: "utf8" }).split(SEPARATOR);
  return new Map(items.map((item, index) => [item, shorten(formatted[index]!)]));
}

/** A member's signature, on one line. */
export function memberSignature({ kind, excerpt, parent }: ApiDeclaredItem): string {
  const text = excerpt.text
    .replace(/\/\*\*.*?\*\//gs, "")
    .replace(/\s+/g, " ")
    .replace(/^readonly |;\s*$/g, "")
    .replace(/^get (\w+)\(\)/, "$1")
    .replace(/; set \w+\(.*/, "")
    .replaceAll("; }", " }")
    .trim();
  return kind === ApiItemKind.Constructor ? text.replace("constructor", `new ${parent!.displayName}`) : text;
}

/** How a generic method is called, such as `set(name, value)`, which is hard to see in its signature. */
export function callOfGeneric(member: ApiDeclaredItem): string | undefined {
  const isMethod = member instanceof ApiMethod || member instanceof ApiMethodSignature;
  if (!isMethod || member.typeParameters.length === 0) return undefined;
  const parameters = member.parameters.map(({ name, isOptional }) => (isOptional ? `${name}?` : name));
  return `${member.name}(${parameters.join(", ")})`;
}

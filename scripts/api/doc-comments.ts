// Turns doc comments into Markdown.
import { type ApiDeclaredItem, ApiParameterListMixin } from "@microsoft/api-extractor-model";

type DocNode = NonNullable<ApiDeclaredItem["tsdocComment"]>["summarySection"]["nodes"][number];

function markdownOf(node: DocNode): string {
  if ("code" in node) return `\`${String(node.code)}\``;
  if ("text" in node) return String(node.text).replaceAll("<", "&lt;");
  return node.kind === "SoftBreak" ? "\n" : node.getChildNodes().map(markdownOf).join("");
}

/** Joins the lines of a paragraph, except where one starts an item of a list. */
function paragraphOf(node: DocNode): string {
  return markdownOf(node)
    .replace(/\s*\n(?!- )\s*/g, " ")
    .trim();
}

/** The comment's paragraphs, and then a list of what it says about the parameters and the result. */
export function paragraphsOf(item: ApiDeclaredItem): string[] {
  const { summarySection, returnsBlock } = item.tsdocComment ?? {};
  const parameters = ApiParameterListMixin.isBaseClassOf(item) ? item.parameters : [];
  const list = parameters.flatMap(({ name, tsdocParamBlock: block }) =>
    block ? `- \`${name}\`: ${paragraphOf(block.content)}` : [],
  );
  if (returnsBlock) list.push(`- Returns: ${paragraphOf(returnsBlock.content)}`);
  return [...(summarySection?.nodes.map(paragraphOf) ?? []), list.join("\n")].filter((text) => text !== "");
}

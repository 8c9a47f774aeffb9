import type { GraphDocument } from "../format/document.ts";
import type { TypedDocument } from "../format/typed-document.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";

/**
 * Returns a graph that is written in code, unchanged. The type checker then refuses a type of node, an attribute, an
 * input or a wire that does not exist.
 *
 * @param _nodes Your own kinds of node, from `defineNode`. `compile` or `loadGraph` needs them too.
 */
export function defineGraph<const Document, Nodes extends readonly NodeDefinition[] = []>(
  document: Document extends TypedDocument<Document, Nodes[number]>
    ? Document
    : NoInfer<TypedDocument<Document, Nodes[number]>>,
  _nodes?: readonly [...Nodes],
): GraphDocument {
  return document as GraphDocument;
}

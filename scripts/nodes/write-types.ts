import type { NodeDefinition } from "@animgraph/runtime";
import { type Field, type Fields, type NodePorts, portsOf } from "@animgraph/runtime/authoring";

const union = (names: readonly string[]) => names.map((name) => JSON.stringify(name)).join(" | ") || "never";

function recordOf(fields: Fields, first: readonly string[] = []): string {
  const keys = Object.entries(fields).map(([id, field]) => `${id}${field.required ? "" : "?"}: ${typeOf(field)}`);
  return `{ ${[...first, ...keys].join("; ")} }`;
}

function typeOf(field: Field): string {
  switch (field.kind) {
    case "number":
    case "boolean":
      return field.kind;
    case "text":
    case "reference":
      return "string";
    case "choice":
      return union(Object.keys(field.options));
    case "vector":
      return "number[]";
    case "mask":
      return "string | Record<string, number>";
    case "list":
      return `Array<${typeOf(field.item)}>`;
    case "map":
      return `Record<string, ${typeOf(field.item)}>`;
    case "record":
      return recordOf(field.fields);
    case "either":
      return field.options.map(typeOf).join(" | ");
    case "variant":
      return Object.entries(field.options)
        .map(([type, { fields }]) => recordOf(fields, [`type: ${union([type])}`]))
        .join(" | ");
    case "json":
      return "unknown";
  }
}

const namesOf = ({ inputs, outputs }: NodePorts) =>
  `{ inputs: ${union(Object.keys(inputs))}; outputs: ${union(Object.keys(outputs))} }`;

/** Its ports, or else those for each value of the attribute that chooses them. */
function portLines(node: NodeDefinition): string[] {
  const usual = namesOf(portsOf(node, {}, {}));
  const choosers = Object.entries(node.attributes).flatMap(([id, field]) => {
    const values = field.kind === "choice" ? Object.keys(field.options) : field.kind === "boolean" ? [false, true] : [];
    const options = values.map((value) => [String(value), namesOf(portsOf(node, { [id]: value }, {}))] as const);
    return options.some(([, ports]) => ports !== usual) ? { id, options } : [];
  });
  if (choosers.length > 1) throw new Error(`Several attributes choose the ports of ${node.type}. The types allow one.`);
  return [
    `ports: ${usual};`,
    ...choosers.flatMap(({ id, options }) => [
      `chooser: ${union([id])};`,
      `portsBy: { ${options.map(([value, ports]) => `${union([value])}: ${ports}`).join("; ")} };`,
    ]),
  ];
}

export function writeTypes(nodes: readonly NodeDefinition[]): string {
  const entries = nodes.map((node) => {
    const lines = [`attributes: ${recordOf(node.attributes)};`, ...portLines(node)];
    return `  ${union([node.type])}: {\n${lines.map((line) => `    ${line}\n`).join("")}  };\n`;
  });
  return `// Written by \`npm run docs:nodes\` from the nodes' definitions.
// biome-ignore-all format: generated

/** By type id, the attributes and ports of each built-in node. */
export interface BuiltInNodes {
${entries.join("")}}
`;
}

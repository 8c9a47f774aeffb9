import type { NodeDefinition } from "@animgraph/runtime";
import { type Field, type Fields, type InputPort, type NodePorts, portsOf, tabs } from "@animgraph/runtime/authoring";

const INTRODUCTION = `# Node reference

Written by \`npm run docs:nodes\` from the nodes' definitions. The ids in code type are those of a [graph file](format.md).
An unwired input is 0 or the bind pose, unless it says otherwise. A number converts into any other kind of number, and a
vector into one of the next size up or down.`;

const code = (value: unknown) => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;
const anchorOf = (name: string) => name.toLowerCase().replaceAll(/[()]/g, "").replaceAll(" ", "-");

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length > 0 ? [[headings, headings.map(() => "---"), ...rows].map(line).join("\n")] : [];
}

function describeKind(field: Field): string {
  switch (field.kind) {
    case "number": {
      const { integer, min, max, unit } = field;
      const range = [min === undefined ? "" : ` from ${min}`, max === undefined ? "" : ` to ${max}`].join("");
      return `${integer ? "whole number" : "number"}${range}${unit ? ` (${unit})` : ""}`;
    }
    case "vector":
      return `${field.default.length} numbers${field.unit ? ` (${field.unit})` : ""}`;
    case "choice":
      return Object.keys(field.options).map(code).join(", ");
    case "reference":
      return field.to;
    case "list":
    case "map":
      return field.item.kind === "record" ? field.kind : `${field.kind}: ${describeKind(field.item)}`;
    case "either":
      return field.options.map(describeKind).join(" or ");
    default:
      return field.kind;
  }
}

function fieldRows(fields: Fields, prefix = ""): string[][] {
  return Object.entries(fields).flatMap(([id, field]) => {
    const isEmpty = field.default === undefined || field.default === "" || /list|map|record/.test(field.kind);
    const initial = field.required ? "required" : isEmpty ? "" : code(field.default);
    const row = [`${field.label} ${code(prefix + id)}`, describeKind(field), initial, field.help];
    if (field.kind === "record") return [row, ...fieldRows(field.fields, `${prefix}${id}.`)];
    const item = field.kind === "list" ? field.item : undefined;
    return item?.kind === "record" ? [row, ...fieldRows(item.fields, `${prefix}${id}[].`)] : [row];
  });
}

function portRows(side: string, ports: Readonly<Record<string, InputPort>>): string[][] {
  const series = Object.entries(ports).filter(([, port]) => port.series);
  return Object.entries(ports).flatMap(
    ([id, { type, label, help, attribute, default: initial, series: isInSeries }]) => {
      if (isInSeries && id !== series[0]![0]) return [];
      const last = isInSeries ? series.at(-1) : undefined;
      const name = `${label} ${code(id)}${last ? ` to ${last[1].label} ${code(last[0])}` : ""}`;
      const unwired = attribute ? `the attribute ${code(attribute)}` : initial === undefined ? "" : code(initial);
      return [[side, name, type, unwired ? `${help} Unwired: ${unwired}.` : help]];
    },
  );
}

const rowsOf = ({ inputs, outputs }: NodePorts) => [...portRows("In", inputs), ...portRows("Out", outputs)];

/** The ports at the defaults, then those that only another choice or a ticked box brings. */
function allPortRows(node: NodeDefinition): string[][] {
  const rows = new Map(rowsOf(portsOf(node, {}, {})).map((row) => [`${row[0]} ${row[1]}`, row]));
  for (const [id, field] of Object.entries(node.attributes)) {
    const values =
      field.kind === "choice" ? Object.keys(field.options) : field.kind === "boolean" ? [!field.default] : [];
    for (const value of values) {
      for (const row of rowsOf(portsOf(node, { [id]: value }, {}))) {
        const key = `${row[0]} ${row[1]}`;
        if (!rows.has(key)) rows.set(key, row.with(3, `${row[3]} Only when ${code(id)} is ${code(value)}.`));
      }
    }
  }
  return [...rows.values()].sort(([a], [b]) => Number(a === "Out") - Number(b === "Out"));
}

function nodeSection(node: NodeDefinition): string[] {
  const notes = [
    node.junction || node.showsInput ? "It lies in a state machine." : node.canBeState && "It can be a state.",
    node.canDisable && (node.bypass ? `Disabled, it passes ${code(node.bypass)} through.` : "It can be disabled."),
    node.keywords && `Search also finds it by: ${node.keywords.join(", ")}.`,
  ];
  return [
    `### ${node.name}`,
    [`${code(node.type)}.`, node.help, ...notes].filter(Boolean).join(" "),
    ...table(["Side", "Port", "Type", "Meaning"], allPortRows(node)),
    ...table(["Attribute", "Takes", "Default", "Meaning"], fieldRows(node.attributes)),
  ];
}

export function writePage(nodes: readonly NodeDefinition[]): string {
  const byTab = tabs.map((tab) => ({ tab, listed: nodes.filter((node) => node.tab === tab) }));
  const contents = byTab.map(({ tab, listed }) => [
    tab,
    listed.map(({ name }) => `[${name}](#${anchorOf(name)})`).join(", "),
  ]);
  const sections = byTab.flatMap(({ tab, listed }) => [`## ${tab}`, ...listed.flatMap(nodeSection)]);
  return `${[INTRODUCTION, ...table(["Tab", "Nodes"], contents), ...sections].join("\n\n")}\n`;
}

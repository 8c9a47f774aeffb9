import { type ApiDeclaredItem, ApiItemKind, ExcerptTokenKind } from "@microsoft/api-extractor-model";
import { paragraphsOf } from "./doc-comments.ts";
import { declared, nameOf, outline, type Section, type Topic } from "./outline.ts";
import type { EntryPoint } from "./read-api.ts";
import { callOfGeneric, formatSignatures, memberSignature } from "./signatures.ts";

interface Page {
  readonly topics: readonly Topic[];
  readonly signatures: ReadonlyMap<ApiDeclaredItem, string>;
  readonly linkTo: (target: Section | Topic) => string;
}

const KIND_LABELS: Partial<Record<ApiItemKind, string>> = {
  [ApiItemKind.Function]: "Functions",
  [ApiItemKind.Class]: "Classes",
  [ApiItemKind.Variable]: "Constants",
};

const code = (text: string) => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

/** Anchors are made as GitHub makes them. It numbers repeats, and `field` and `Field` count as one. */
function linker(sections: readonly Section[]): Page["linkTo"] {
  const anchors = new Map<Section | Topic, string>();
  const counts = new Map<string, number>();
  for (const target of sections.flatMap((section) => [section, ...section.described])) {
    const slug = target.heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    anchors.set(target, count === 0 ? slug : `${slug}-${count}`);
    counts.set(slug, count + 1);
  }
  return (target) => `[${target.heading}](#${anchors.get(target)})`;
}

function describeMember(member: ApiDeclaredItem): string {
  const signature = memberSignature(member);
  const call = callOfGeneric(member);
  const [summary, ...others] = paragraphsOf(member);
  const lines = [`**${code(call ?? signature)}**`, summary, call && code(signature)].filter(Boolean);
  // The backslash breaks the line, so that the eye can run down the signatures.
  return `- ${[lines.join("\\\n"), ...others].join("\n").replaceAll("\n", "\n  ")}`;
}

function describeMembers(item: ApiDeclaredItem): string[] {
  const members = declared(item.members);
  const isMethod = ({ kind }: ApiDeclaredItem) => kind === ApiItemKind.Method || kind === ApiItemKind.MethodSignature;
  const isConstructor = ({ kind }: ApiDeclaredItem) => kind === ApiItemKind.Constructor;
  const groups = [
    ["Constructor", members.filter(isConstructor)],
    ["Methods", members.filter(isMethod)],
    ["Properties", members.filter((member) => !isMethod(member) && !isConstructor(member))],
  ] as const;
  const lists = groups.filter(([, group]) => group.length > 0);
  return lists.flatMap(([label, group]) => [
    ...(lists.length > 1 ? [`**${label}**`] : []),
    group.map(describeMember).join("\n"),
  ]);
}

/** The exports that a declaration names. A code block can hold no links, so they are listed below it. */
function typesUsedBy(topic: Topic, topics: readonly Topic[]): Topic[] {
  const tokens = [topic.item, ...declared(topic.item.members)].flatMap((each) => each.excerptTokens);
  const names = new Set(tokens.filter(({ kind }) => kind === ExcerptTokenKind.Reference).map(({ text }) => text));
  return [...names].flatMap((name) => {
    const namesakes = topics.filter(({ item }) => nameOf(item) === name);
    const used = namesakes.find((each) => each.entryPoints.includes(topic.entryPoints[0]!)) ?? namesakes[0];
    return used && used !== topic ? [used] : [];
  });
}

function describeTopic(topic: Topic, section: Section, { topics, signatures, linkTo }: Page): string[] {
  const { item, heading, entryPoints } = topic;
  const isPlain = entryPoints.length === 1 && entryPoints[0] === section.heading;
  const origin = isPlain ? "" : `// from ${entryPoints.map((name) => `"${name}"`).join(" or ")}\n`;
  const used = typesUsedBy(topic, topics);
  return [
    `### ${heading}`,
    `\`\`\`ts\n${origin}${signatures.get(item)}\n\`\`\``,
    ...paragraphsOf(item),
    ...describeMembers(item),
    used.length > 0 ? `See ${used.map(linkTo).join(", ")}.` : "",
  ];
}

function indexOf({ listed }: Section, { linkTo }: Page): string {
  const labelOf = ({ item }: Topic) => KIND_LABELS[item.kind] ?? "Types";
  const line = (label: string) => listed.filter((topic) => labelOf(topic) === label).map(linkTo);
  return Array.from(new Set(listed.map(labelOf)), (label) => `- **${label}:** ${line(label).join(", ")}`).join("\n");
}

export function writePage(entryPoints: readonly EntryPoint[]): string {
  const sections = outline(entryPoints);
  const topics = sections.flatMap(({ described }) => described);
  const page = { topics, signatures: formatSignatures(topics.map(({ item }) => item)), linkTo: linker(sections) };
  const contents = sections.map((section) => `| ${page.linkTo(section)} | ${section.summary} |`);
  const blocks = [
    "# API reference",
    "`npm run docs:api` writes this page from the doc comments. [From export to game](games.md) shows the calls in use.",
    ["| Section | Covers |", "| --- | --- |", ...contents].join("\n"),
    ...sections.flatMap((section) => [
      `## ${section.heading}`,
      section.summary,
      indexOf(section, page),
      ...section.described.flatMap((topic) => describeTopic(topic, section, page)),
    ]),
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}

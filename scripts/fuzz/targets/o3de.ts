import { importO3deGraph } from "@animgraph/pipeline/o3de/import-graph.ts";
import { catalog, parseDocument, transitionFields, writeDocument } from "@animgraph/runtime/authoring";
import type { Fields } from "@animgraph/runtime/authoring";
import { nodeClasses } from "@animgraph/pipeline/o3de/classes/node-classes.ts";
import type { Dice } from "../dice.ts";
import { rig } from "../inputs/character.ts";
import { mutateBytes, ODD_TEXTS } from "../inputs/mutate.ts";
import { EXTREMES } from "../inputs/numbers.ts";
import { o3de } from "../testing/helpers.js";
import { count, refusal, type Target } from "../verdict.ts";
import { tryDocument } from "./documents.ts";

const PARAMETER_KINDS = [
  "FloatSlider",
  "IntSlider",
  "Bool",
  "Tag",
  "String",
  "Vector2",
  "Vector3",
  "Rotation",
  "Color",
];
const CONDITION_KINDS = ["Parameter", "Vector2", "Tag", "Time", "PlayTime", "State", "Motion"];
const XML_TOKENS = ["<", ">", '"', "</Class>", "<Class>", "&", "&#0;", "&#x110000;", "<!--", "<![CDATA[", "<?", "\0"];

/** O3DE has most of our fields under the same name, or under one that the importer's table gives. */
function storedFields(dice: Dice, fields: Fields, renamed: readonly unknown[] = []): Record<string, unknown> {
  const keys = [...Object.keys(fields), ...renamed.filter((name) => typeof name === "string")];
  const values = [0, 1, 2, 0.5, true, "0 0 1", "0 0 0 1", "spine", ["spine", { value1: "left", value2: 1 }]];
  return Object.fromEntries(keys.filter(() => dice.chance(0.4)).map((key) => [key, dice.pick(values)]));
}

function randomXml(dice: Dice): string {
  const keys = dice.list(2, 8, (index) => `n${index}`);
  const states = ["Tree", "Walk", "Inner"];
  const anyId = () => o3de.id(dice.pick([...keys, ...states]));
  const nodes = keys.map((key, index) => {
    const [className, { type, attributes = {} }] = dice.pick([...nodeClasses]);
    return o3de.node(className, key, {
      ...storedFields(dice, catalog.get(type)?.attributes ?? {}, Object.values(attributes)),
      at: [dice.below(500), dice.below(500)],
      wires: dice.list(0, Math.min(3, index), (port) => [keys[dice.below(index)], dice.below(2), port]),
      ...(/Space/.test(className) && {
        motions: dice.list(0, 4, (at) => ({ motionId: "walk", coordinates: `${at} ${at % 2}` })),
      }),
      ...(/Reference/.test(className) && { maskedParameterNames: ["Bool"], animGraphAsset: "hint={a/b.animgraph}" }),
    });
  });
  const condition = () =>
    o3de.condition(dice.pick(CONDITION_KINDS), {
      parameterName: dice.pick(PARAMETER_KINDS),
      function: dice.below(8),
      testFunction: dice.below(7),
      testValue: 1,
      tags: ["Tag"],
      nodeId: anyId(),
      stateId: anyId(),
      motionNodeId: anyId(),
      playTime: 1,
    });
  const actions = [{ $: "AnimGraphParameterAction", parameterName: "Bool", triggerValue: 1 }];
  const transitions = dice.list(1, 4, () =>
    o3de.transition(dice.pick([undefined, ...states]), dice.pick(states), dice.list(0, 2, condition), {
      ...storedFields(dice, transitionFields),
      actionSetup: { actions },
      canBeInterruptedByTransitionIds: [o3de.id("Tree>Walk")],
      allowTransitionsFrom: { stateIds: [anyId()], nodeGroupNames: ["Group"] },
    }),
  );
  const parameters = PARAMETER_KINDS.map((kind) =>
    o3de.parameter(kind, kind, { defaultValue: dice.pick([1, "1 2", "0 0 0 1"]), hasMinValue: true, minValue: 0 }),
  );
  return o3de.graphXml(
    [
      o3de.tree("Tree", [...nodes, o3de.final(keys.at(-1)!)]),
      o3de.motion("Walk", "walk"),
      o3de.machine("Inner", [o3de.node("AnimGraphEntryNode", "In"), o3de.motion("Run", "run")], []),
    ],
    { transitions, parameters, groups: [{ name: "Group", color: 255, nodes: [anyId(), anyId()] }] },
  );
}

/** Changes values, classes and fields, or moves elements that have no children, and keeps the XML well formed. */
function mutateElements(dice: Dice, xml: string): string {
  const lines = xml.split("\n");
  const leaves = lines.flatMap((line, at) => (line.endsWith("/>") ? at : []));
  for (let left = dice.pick([0, 1, 2, 4, 20]); left > 0; left--) {
    const attribute = dice.pick(["value", "value", "value", "name", "field"]);
    const pattern = new RegExp(` ${attribute}="([^"]*)"`);
    const at = attribute === "value" ? dice.pick(leaves) : dice.below(lines.length);
    const value = dice.either(
      () => pattern.exec(dice.pick(lines))?.[1] ?? "",
      () => dice.pick(ODD_TEXTS).replace(/[<\0\ud800]/, ""),
      () => dice.list(1, dice.pick([1, 1, 4]), () => dice.pick([...EXTREMES, NaN, Infinity, 0.5])).join(" "),
    );
    if (dice.chance(0.15)) lines[dice.pick(leaves)] = dice.chance(0.5) ? "" : lines[dice.pick(leaves)]!;
    else lines[at] = lines[at]!.replace(pattern, () => ` ${attribute}="${value}"`);
  }
  return lines.join("\n");
}

/** Ids are handed out as they are first used, so a case would otherwise depend on those before it. */
function withOwnIds(xml: string): string {
  const ids = [...new Set(xml.match(/\d{20}/g))];
  return xml.replace(/\d{20}/g, (id) => String(ids.indexOf(id) + 100));
}

export const o3deGraph: Target = (dice, tally) => {
  const xml = withOwnIds(dice.chance(0.1) ? o3de.heroXml() : randomXml(dice));
  const bytes = dice.chance(0.75)
    ? Buffer.from(mutateElements(dice, xml))
    : mutateBytes(dice, Buffer.from(xml), XML_TOKENS);
  let document;
  try {
    ({ document } = importO3deGraph(bytes));
  } catch (error) {
    return refusal(error);
  }
  parseDocument(writeDocument(document));
  if (tryDocument(dice, document, { rig, graphs: {} }, {}) === "accepted") count(tally, "without errors");
  return "accepted";
};

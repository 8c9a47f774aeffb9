import { hasClips } from "@animgraph/pipeline/character/add-clips.ts";
import { addRagdoll } from "@animgraph/pipeline/character/add-ragdoll.ts";
import { planAdoption } from "@animgraph/pipeline/character/adopt-models.ts";
import { calmestClip } from "@animgraph/pipeline/character/calmest-clip.ts";
import { fromDocument, toPlayableDocument } from "@animgraph/pipeline/document/convert.ts";
import { setEntry } from "@animgraph/pipeline/document/edits/settings.ts";
import { applyEdits } from "@animgraph/pipeline/document/model.ts";
import type { GraphDocument, NodeData } from "@animgraph/runtime";
import { FORMAT_VERSION, writeDocument } from "@animgraph/runtime/authoring";
import { guessGroundLegs, isUnrigged, NO_SKELETON } from "@animgraph/runtime/fit";
import { stat } from "node:fs/promises";
import type { Command } from "commander";
import { Failure } from "./failure.ts";
import { placeModels } from "./models/place-models.ts";
import { readModels } from "./models/read-models.ts";
import { tellResult } from "./models/tell-result.ts";
import { forceOption, parseGraphOut, unlessForced, writeAll } from "./write-out.ts";

interface Options {
  readonly out: string;
  readonly groundLegs?: boolean;
  readonly ragdoll?: boolean;
  readonly force?: boolean;
}

/** The parameter that turns the ragdoll on. */
const LIMP = "limp";

/** The clip, and then each of the other nodes that is asked for. */
function rootPlaying(
  clip: string | undefined,
  legs?: NodeData["attributes"],
  hasRagdoll = false,
): GraphDocument["root"] {
  const nodes: Record<string, NodeData> = {};
  let pose: string | undefined;
  function append(name: string, node: NodeData): void {
    nodes[name] = pose ? { ...node, inputs: { pose, ...node.inputs } } : node;
    pose = `${name}.pose`;
  }
  if (clip === undefined) append("Bind Pose", { type: "bind-pose" });
  else append("Motion", { type: "motion", attributes: { clips: [{ clip }] } });
  if (legs) append("Ground Legs", { type: "ground-legs", attributes: legs });
  if (hasRagdoll) {
    nodes.Parameters = { type: "parameters" };
    append("Ragdoll", { type: "activate-ragdoll-joints", inputs: { activate: `Parameters.${LIMP}` } });
  }
  append("Final Output", { type: "final-output" });
  return { type: "blend-tree", nodes };
}

async function init(
  characterPath: string,
  clipPaths: readonly string[],
  { out, groundLegs, ragdoll, force }: Options,
): Promise<void> {
  if ((await stat(characterPath).catch(() => undefined))?.isDirectory())
    throw new Failure(`${characterPath}: error: This is a folder. Name the character's file first, then the folder.`);
  const read = await readModels([characterPath, ...clipPaths]);
  const { models, converted } = placeModels(out, read);
  const [character, others] = [models[0]!, models.slice(1)];
  if (isUnrigged(character.rig) || (ragdoll && character.rig.joints.length === 0))
    throw new Failure(`${characterPath}: error: ${NO_SKELETON}`);
  const legs = groundLegs ? guessGroundLegs(character.rig) : undefined;
  if (groundLegs && !legs)
    throw new Failure(`${characterPath}: error: No leg with a knee was found. Leave out --ground-legs.`);

  const empty = fromDocument({ format: "animgraph", version: FORMAT_VERSION, root: rootPlaying(undefined) });
  const { model, report } = planAdoption(
    { character, clips: others.filter(({ rig }) => hasClips(rig)), unused: others.filter(({ rig }) => !hasClips(rig)) },
    { model: empty, characterPath: "", character: undefined, files: {} },
  );
  const additions = ragdoll ? [addRagdoll(character.rig), setEntry("parameters", LIMP, { type: "bool" })] : [];
  const root = rootPlaying(calmestClip(model, character.rig), legs, ragdoll);
  const document = { ...toPlayableDocument(applyEdits(model, additions)), root };
  const rules = { objection: unlessForced(force), inputs: read.map(({ source }) => source) };
  await writeAll([...converted, { path: out, contents: writeDocument(document) }], rules);
  const files = Object.fromEntries(others.map(({ path, rig }) => [path, rig]));
  const bodies = Object.keys(document.ragdoll?.bodies ?? {}).length;
  const fitted = [
    ...(legs ? [`Ground Legs plants ${legs.legs.length} feet.`] : []),
    ...(ragdoll ? [`Fitted a ${bodies}-body ragdoll. The parameter "${LIMP}" turns it on.`] : []),
  ];
  tellResult(out, document, character.rig, files, report && { ...report, lines: [...report.lines, ...fitted] });
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("Write a graph that plays a character, with the clips of other files fitted to it")
    .argument("<character>", "a .glb, .gltf, .vrm or .fbx file")
    .argument("[clips...]", "files with clips, which may be .bvh too, or folders of them")
    .requiredOption("--out <file>", "write the graph to this .json file", parseGraphOut)
    .option("--ground-legs", "add a Ground Legs node, which puts its feet on uneven ground")
    .option("--ragdoll", `fit a ragdoll, which the parameter "${LIMP}" turns on`)
    .addOption(forceOption())
    .action(init);
}

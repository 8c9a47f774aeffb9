import { readFile, stat } from "node:fs/promises";
import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { applyAssignment, settleOn } from "@animgraph/pipeline/o3de/assigning/apply.ts";
import { animationsAmong, clipRows } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";
import { jointRows } from "@animgraph/pipeline/o3de/assigning/joint-rows.ts";
import { importO3deGraph } from "@animgraph/pipeline/o3de/import-graph.ts";
import type { Remark } from "@animgraph/pipeline/o3de/xml/remarks.ts";
import type { GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, limits, writeDocument } from "@animgraph/runtime/authoring";
import type { Command } from "commander";
import { Failure, listDiagnostics, printable } from "./failure.ts";
import { pathFromGraph } from "./models/place-models.ts";
import { loadCharacter } from "./project.ts";
import { forceOption, type OutOptions, parseGraphOut, unlessForced, writeOut } from "./write-out.ts";

interface Options extends OutOptions {
  readonly character?: string;
}

interface Imported {
  readonly document: GraphDocument;
  readonly remarks: readonly Remark[];
}

async function readGraph(path: string): Promise<Imported> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error("This is not a file. Name one .animgraph file.");
    if (stats.size > limits.graphBytes)
      throw new Error(`The file is past the limit of ${limits.graphBytes / 2 ** 20} MB. Split the graph into several.`);
    return importO3deGraph(await readFile(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(`${path}: error: ${code ? `The file cannot be read (${code}). Check its path.` : message}`);
  }
}

/** Takes every suggestion that the editor would make, and lists each that is a guess. */
function fitTo(document: GraphDocument, path: string, character: Rig): Imported {
  const model = fromDocument(document);
  const clips = clipRows(model, { character, files: {} }, animationsAmong(path, character, {}));
  const joints = jointRows(model, character);
  const unassigned = clips.filter(({ current }) => !current);
  const assign = applyAssignment({
    clips: new Map(unassigned.map(({ id, suggested }) => [id, suggested])),
    joints: new Map(joints.map(({ name, suggested }) => [name, suggested])),
  });
  const remarks = [
    ...unassigned.map(({ id, suggested }) => ({
      place: `Clip ${id}`,
      message: suggested
        ? `Assigned ${JSON.stringify(suggested.animation)}, going by its name.`
        : 'Not assigned: no animation has a name like it. Set its "animation".',
    })),
    ...joints.map(({ name, suggested, isOptional }) => ({
      place: `Joint ${name}`,
      message: suggested
        ? `Matched to ${JSON.stringify(suggested)}, going by its name.`
        : `The character has none like it. ${isOptional ? "Masks that have other joints do without it." : "Name another."}`,
    })),
  ];
  return { document: toDocument(assign(settleOn(path, character)(model))), remarks };
}

function withoutCharacter(document: GraphDocument): Imported {
  const message = 'Not assigned. Set its "animation", or pass --character FILE to match by name.';
  return { document, remarks: Object.keys(document.clips ?? {}).map((id) => ({ place: `Clip ${id}`, message })) };
}

async function importGraph(path: string, { character, out, force }: Options): Promise<void> {
  const imported = await readGraph(path);
  const { document, remarks } = character
    ? fitTo(imported.document, pathFromGraph(out ?? ".", character), await loadCharacter(character))
    : withoutCharacter(imported.document);
  const text = writeDocument(document);
  if (out === undefined) process.stdout.write(text);
  else await writeOut(out, text, { objection: unlessForced(force), inputs: [path, character] });

  for (const { place, message } of [...imported.remarks, ...remarks])
    console.error(printable(`${path}: warning: ${place}: ${message}`));
  // What is wrong with the result is the user's to fix, and is no failure of the import.
  const problems = checkStructure(document).map((each) => ({ ...each, severity: "warning" as const }));
  if (problems.length > 0) console.error(listDiagnostics(path, problems));
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("Convert one of O3DE's .animgraph files, and list what does not carry over")
    .argument("<file>", "an .animgraph file, in XML")
    .option("--character <file>", "a .glb or .gltf whose animations and joints are matched by name")
    .option("--out <file>", "write the graph to this .json file", parseGraphOut)
    .addOption(forceOption())
    .action(importGraph);
}

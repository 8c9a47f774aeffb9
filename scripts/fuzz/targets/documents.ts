import { isDeepStrictEqual } from "node:util";
import { compile, type Diagnostic, type GraphDocument } from "@animgraph/runtime";
import {
  checkStructure,
  compileTolerant,
  hasComments,
  linkedFiles,
  parseDocument,
  writeDeclarations,
  writeDocument,
} from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import type { Dice } from "../dice.ts";
import { playBriefly } from "../inputs/game.ts";
import { mutateJson, mutateJsonText } from "../inputs/mutate.ts";
import { type Project, randomProject } from "../inputs/random-graph.ts";
import { samples } from "../inputs/samples.ts";
import { checkDiagnostics, count, demand, refusal, type Tally, type Target, type Verdict } from "../verdict.ts";

const anyProject = (dice: Dice): Project => (dice.chance(0.2) ? dice.pick(samples) : randomProject(dice, 0.05, 6));
const errorsOf = (diagnostics: readonly Diagnostic[]) => diagnostics.filter(({ severity }) => severity === "error");

/** What is written reads back, is written the same again, and has errors only if the original had. */
function checkRoundTrip(document: GraphDocument): void {
  const text = writeDocument(document);
  const again = parseDocument(text);
  demand(writeDocument(again) === text, "Writing what was written changes it.");
  const [before, after] = [document, again].map((each) => errorsOf(checkStructure(each)).length > 0);
  demand(before === after, "Writing the document changed whether it has errors.");
}

/** Takes any JSON through both compilers and the writer. It is accepted if it has no errors. */
export function tryDocument(
  dice: Dice,
  document: unknown,
  { rig, graphs }: Omit<Project, "document">,
  tally: Tally,
): Verdict {
  const before = structuredClone(document);
  linkedFiles(document, "");
  const { graph, diagnostics } = compileTolerant(document, rig, { graphs });
  checkDiagnostics(diagnostics);
  writeDeclarations(graph);
  if (graph.program.registry.nodes.size > 1) count(tally, "played, perhaps in part");
  playBriefly(dice, graph);

  const isValid = errorsOf(diagnostics).length === 0;
  let strict;
  try {
    strict = compile(document, rig, { nodes: controllers });
  } catch (error) {
    refusal(error);
  }
  strict?.dispose();
  if (Object.keys(graphs).length === 0) demand(isValid === (strict !== undefined), "The two compilers disagree.");

  let parsed;
  try {
    parsed = parseDocument(JSON.stringify(document));
  } catch (error) {
    refusal(error);
  }
  if (parsed) checkRoundTrip(parsed);
  demand(isDeepStrictEqual(document, before), "Compiling changed the document.");
  return isValid ? "accepted" : "refused";
}

export const graphJson: Target = (dice, tally) => {
  const { document, rig, graphs } = anyProject(dice);
  if (Object.keys(graphs).length > 0 && dice.chance(0.3))
    return tryDocument(dice, document, { rig, graphs: mutateJson(dice, graphs) as Project["graphs"] }, tally);
  return tryDocument(dice, mutateJson(dice, document), { rig, graphs }, tally);
};

export const graphText: Target = (dice, tally) => {
  const project = anyProject(dice);
  const bytes = mutateJsonText(dice, writeDocument(project.document));
  let document;
  try {
    document = parseDocument(bytes);
  } catch (error) {
    return refusal(error);
  }
  count(tally, "parsed");
  hasComments(bytes);
  return tryDocument(dice, document, project, tally);
};

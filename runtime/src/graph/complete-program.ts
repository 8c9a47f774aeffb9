// The parts of a graph that `loadGraph` fetches only if it has curves or clip sets.
import { Report } from "../format/report.ts";
import { checkTables, relay, setNames } from "./clip-sets/check-sets.ts";
import { ClipSets, type CompiledSet } from "./clip-sets/clip-sets.ts";
import { SetFade } from "./clip-sets/set-fade.ts";
import type { Compilation, GraphNode } from "./compile/compilation.ts";
import type { CompiledPose } from "./compile/node-builder.ts";
import { addCurves } from "./curves/add-curves.ts";
import { Program } from "./instance/program.ts";

/** Compiles the document's nodes, with the clips of a set or else its own. */
export type CompileNodes = (report: Report, clipSet?: string) => [Compilation, CompiledPose];

export function completeProgram(compileNodes: CompileNodes, root: GraphNode | undefined, report: Report): Program {
  const [own, ownPose] = compileNodes(report);
  const names = root ? setNames(own) : [];
  if (!root || names.length === 0) {
    addCurves(own, ownPose.link);
    return new Program(own, ownPose);
  }
  const complete = (compilation: Compilation, pose: CompiledPose): CompiledSet => {
    const fade = new SetFade(compilation, root, pose);
    addCurves(compilation, pose.link, fade.inertializer);
    return { compilation, fade };
  };
  const sets = [complete(own, ownPose)];
  checkTables(own);
  const known = [...report.diagnostics];
  for (const name of names) {
    const found = new Report(report.reviewMachine);
    // A node with an error gives no warnings, in any set.
    for (const { severity, code, path, message } of known) if (severity === "error") found.error(code, path, message);
    sets.push(complete(...compileNodes(found, name)));
    relay(found.diagnostics, name, known, report);
  }
  return new ClipSets(names, sets).programs[0]!;
}

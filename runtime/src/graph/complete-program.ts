// The parts of a graph that `loadGraph` fetches only if it has curves or clip sets.
import { Report } from "../format/report.ts";
import { checkTables, relay, setNames } from "./clip-sets/check-sets.ts";
import { ClipSets, type CompiledSet } from "./clip-sets/clip-sets.ts";
import { lastBeforeControllers, SetFade } from "./clip-sets/set-fade.ts";
import type { Compilation, GraphNode, Sources } from "./compile/compilation.ts";
import { finishPose } from "./compile/finish-pose.ts";
import type { CompiledPose } from "./compile/node-builder.ts";
import { Schedule } from "./compile/schedule.ts";
import { addCurves } from "./curves/add-curves.ts";
import { Program } from "./instance/program.ts";

/** Compiles the document's nodes. */
export type CompileNodes = (
  report: Report,
  set?: Pick<Sources, "clipSet" | "afterNode">,
) => [Compilation, CompiledPose];

function compileSet(
  compileNodes: CompileNodes,
  root: GraphNode,
  clipSet: string | undefined,
  report: Report,
): CompiledSet {
  const faded = lastBeforeControllers(root);
  let fade: SetFade | undefined;
  const afterNode: Sources["afterNode"] = (compilation, node, link, schedule) => {
    if (node !== faded) return undefined;
    fade = new SetFade(compilation, node, link);
    schedule.add(fade.steps, link);
    return fade.link;
  };
  const [compilation, own] = compileNodes(report, { clipSet, afterNode });
  let pose = own;
  if (!fade) {
    const schedule = new Schedule();
    fade = new SetFade(compilation, root, pose.link);
    for (const steps of [pose.behaviour, fade.steps]) schedule.add(steps, pose.link);
    pose = { behaviour: schedule.behaviour(pose.link), link: fade.link };
  }
  addCurves(compilation, pose.link, fade.inertializer);
  return { compilation, pose: finishPose(compilation, pose), fade };
}

export function completeProgram(compileNodes: CompileNodes, root: GraphNode | undefined, report: Report): Program {
  // The referenced graphs may have sets too, so their names are known only after this.
  const [own, ownPose] = compileNodes(report);
  const names = root ? setNames(own) : [];
  addCurves(own, ownPose.link);
  const finished = finishPose(own, ownPose);
  if (!root || names.length === 0) return new Program(own, finished);
  checkTables(own);
  const known = [...report.diagnostics];
  const sets = [undefined, ...names].map((name) => {
    const found = new Report(report.reviewMachine);
    // A node with an error gives no warnings, in any set.
    for (const { severity, code, path, message } of known) if (severity === "error") found.error(code, path, message);
    const set = compileSet(compileNodes, root, name, found);
    if (name !== undefined) relay(found.diagnostics, name, known, report);
    return set;
  });
  return new ClipSets(names, sets).programs[0]!;
}

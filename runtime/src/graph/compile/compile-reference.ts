import { checkDocument } from "../../format/check/check-document.ts";
import type { CheckedDocument } from "../../format/checked.ts";
import { AnimGraphError, type Diagnostic, describeDiagnostic, quote } from "../../format/diagnostics.ts";
import { resolvePath } from "../../format/linked-files.ts";
import { type ValueType, valueSizes } from "../../format/ports.ts";
import { Report } from "../../format/report.ts";
import { byPath } from "../../format/by-path.ts";
import { Compilation, type GraphNode } from "./compilation.ts";
import { compileAlone } from "./compile-alone.ts";
import type { NodeDefinition, PassedParameter } from "../node/definition.ts";
import type { CompiledPose, Surroundings } from "./node-builder.ts";
import type { PoseLink } from "../playback/pose-link.ts";
import { copySlots, type Slot, type Step, TICK } from "../state/state.ts";

function nearestParameter(from: Compilation | undefined, name: string, type: ValueType): Slot | undefined {
  if (!from) return undefined;
  return from.parameters.get(name)?.type === type
    ? from.parameterSlots.get(name)
    : nearestParameter(from.host, name, type);
}

/** The steps that bring a referenced graph's parameters up to date. Copying is one way. */
function passParameters(inner: Compilation, passed: readonly PassedParameter[]): Step[] {
  return [...inner.parameters].flatMap(([name, { type }]): Step[] => {
    const to = inner.parameterSlots.get(name)!;
    const port = passed.find((each) => each.name === name && each.type === type);
    const from = port ? port.slot : nearestParameter(inner.host, name, type);
    if (from === undefined) return [];
    if (type !== "trigger") return [(state) => copySlots(state, to, from, valueSizes[type])];
    if (port && port.trigger === undefined) {
      return [
        (state) => {
          if (state[from] !== 0) state[to] = state[TICK];
        },
      ];
    }
    // A trigger is shared and not copied, so that the transition which it starts consumes it for all.
    inner.parameterSlots.set(name, port?.trigger ?? from);
    return [];
  });
}

/** Its actions may set them. Call it before a trigger is shared with the graph around it. */
function saveParameters({ parameters, parameterSlots, layout, registry, path }: Compilation): void {
  for (const [name, { type }] of parameters) {
    const kind = type === "string" ? registry.texts : type === "trigger" ? "due" : type === "bool" ? "flag" : "number";
    for (let part = 0; part < valueSizes[type]; part++)
      layout.save(path, `parameter ${name}`, parameterSlots.get(name)! + part, kind);
  }
}

function check(
  host: Compilation,
  document: unknown,
  node: GraphNode,
  report: Report,
): CheckedDocument<NodeDefinition> | readonly Diagnostic[] {
  try {
    return checkDocument(document, host.sources.catalog, report, node.path);
  } catch (error) {
    if (error instanceof AnimGraphError) return error.diagnostics;
    throw error;
  }
}

/** Notes which triggers are wired straight from one of the host's own parameters. */
function withHostTriggers(
  host: Compilation,
  around: Surroundings,
  parameters: readonly PassedParameter[],
): PassedParameter[] {
  const own = new Set(host.parameterSlots.values());
  return parameters.map((each) => {
    const [first, second] = each.type === "trigger" ? around.sourcesOf(each.name) : [];
    return { ...each, trigger: first?.type === "trigger" && !second && own.has(first.slot) ? first.slot : undefined };
  });
}

/** Compiles another graph in a node's place. Its problems are reported at that node. */
export function compileReference(
  host: Compilation,
  node: GraphNode,
  around: Surroundings,
  path: string,
  parameters: readonly PassedParameter[],
  input?: PoseLink,
): CompiledPose | undefined {
  const { request } = around;
  const passed = withHostTriggers(host, around, parameters);
  const place = [...node.place, "attributes", "animGraph"];
  const file = resolvePath(host.file, path);
  const document = byPath(host.sources.external!.graphs, file);
  const relay = (diagnostics: readonly Diagnostic[]) => {
    for (const each of diagnostics) {
      host.report[each.severity === "error" ? "error" : "warn"](
        each.code,
        place,
        `In ${quote(file)}, ${describeDiagnostic(each)}`,
      );
    }
  };
  if (document === undefined) {
    host.report.error(
      "missing-file",
      place,
      `The graph ${quote(file)} is not loaded. Add the file, or correct its path.`,
    );
    return undefined;
  }
  for (let outer: Compilation | undefined = host; outer; outer = outer.host) {
    if (outer.document !== document) continue;
    host.report.error(
      "cycle",
      place,
      `${quote(file)} refers to itself, directly or through others. Remove one of the references.`,
    );
    return undefined;
  }

  const report = new Report(host.report.reviewMachine);
  const checked = check(host, document, node, report);
  if (!("settings" in checked)) {
    relay(checked);
    return undefined;
  }
  const inner = new Compilation(document, checked, host.sources, report, { host, file, reference: node });
  for (const [index, { name, type }] of passed.entries()) {
    if (inner.parameters.get(name)?.type === type) continue;
    const message = `${quote(file)} has no ${type} parameter ${quote(name)}. Correct or remove this.`;
    host.report.error("unknown-parameter", [...node.place, "attributes", "parameterMask", index], message);
  }
  saveParameters(inner);
  const copies = passParameters(inner, passed);
  const { behaviour, link } = compileAlone(inner, checked.root, request, input);
  inner.finish();
  relay(report.diagnostics);
  const measure: Step = (state) => {
    for (let index = 0; index < copies.length; index++) copies[index]!(state);
    behaviour.measure?.(state);
  };
  return { behaviour: { ...behaviour, measure }, link };
}

import type { Literal, ValueType } from "@animgraph/runtime";
import type { Tracks, ValueSpan } from "@animgraph/runtime/debug";
import { describeValue } from "../../ui/describe-value.ts";

export const ROW_HEIGHT = 19;
export const RULER_HEIGHT = 22;

interface RowName {
  readonly id: string;
  readonly label: string;
  readonly depth: number;
}

/** One line of the timeline. */
export type Row = RowName &
  (
    | { readonly kind: "group"; readonly isFolded: boolean }
    | { readonly kind: "transitions" | "events" }
    | { readonly kind: "states"; readonly spans: readonly ValueSpan<string>[] }
    | { readonly kind: "value"; readonly spans: readonly ValueSpan<Literal>[]; readonly type: ValueType }
    | { readonly kind: "weight"; readonly spans: readonly ValueSpan<number>[] }
  );

const lastPart = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** A row for each machine, under the machines around it. Its spans hold the names of its states, oldest first. */
function stateRows({ states }: Tracks): Row[] {
  const machines = new Map<string, ValueSpan<string>[]>();
  for (const [path, spans] of states) {
    for (const { from, to, value: machine } of spans) {
      if (!machines.has(machine)) machines.set(machine, []);
      machines.get(machine)?.push({ from, to, value: lastPart(path) });
    }
  }
  const paths = [...machines.keys()].sort((a, b) => (`${a}/` < `${b}/` || a === "" ? -1 : 1));
  return paths.map((path) => ({
    kind: "states",
    id: `states ${path}`,
    label: lastPart(path) || "Root",
    depth: 1 + paths.filter((outer) => outer !== path && (outer === "" || path.startsWith(`${outer}/`))).length,
    spans: (machines.get(path) ?? []).sort((a, b) => a.from - b.from || a.to - b.to),
  }));
}

export function rowsOf(
  tracks: Tracks,
  typeOf: (parameter: string, frame: number) => ValueType | undefined,
  folded: ReadonlySet<string>,
): Row[] {
  const group = (label: string, rows: Row[]): Row[] => {
    const isFolded = folded.has(label);
    return rows.length === 0
      ? []
      : [{ kind: "group", id: label, label, depth: 0, isFolded }, ...(isFolded ? [] : rows)];
  };
  const states = stateRows(tracks);
  if (states.length > 0) states.push({ kind: "transitions", id: "transitions", label: "Transitions", depth: 1 });
  const parameters = [...tracks.parameters].map(([label, spans]): Row => {
    const type = typeOf(label, spans.at(-1)!.to) ?? "float";
    return { kind: "value", id: `parameter ${label}`, label, depth: 1, spans, type };
  });
  const weights = [...tracks.clipWeights].map(
    ([label, spans]): Row => ({ kind: "weight", id: `weight ${label}`, label, depth: 1, spans }),
  );
  const curves = [...tracks.curves].map(
    ([label, spans]): Row => ({ kind: "value", id: `curve ${label}`, label, depth: 1, spans, type: "float" }),
  );
  const clipSet: Row = {
    kind: "value",
    id: "clip set",
    label: "Clip set",
    depth: 0,
    spans: tracks.clipSets,
    type: "string",
  };
  // Few rows fit, so the parameters that did something come first.
  const isStill = (row: Row) => Number("spans" in row && row.spans.length === 1);
  return [
    ...group("States", states),
    { kind: "events", id: "events", label: "Events", depth: 0 },
    ...(tracks.clipSets.length > 0 ? [clipSet] : []),
    ...group(
      "Parameters",
      parameters.sort((a, b) => isStill(a) - isStill(b)),
    ),
    ...group("Curves", curves),
    ...group("Weights", weights),
  ];
}

export function describeRun({ transition: { from, to } }: Tracks["transitions"][number]): string {
  return `${from ?? "Any State"} → ${to}`;
}

/** What a row holds in one frame, in words. */
export function readRow(row: Row, tracks: Tracks, frame: number): string {
  const holds = ({ from, to }: { from: number; to: number }) => from <= frame && frame <= to;
  switch (row.kind) {
    case "group":
      return "";
    case "states":
      return row.spans.findLast(holds)?.value ?? "";
    case "transitions":
      return tracks.transitions.filter(holds).map(describeRun).join(", ");
    case "events":
      return tracks.events.flatMap((event) => (event.frame === frame ? event.name : [])).join(", ");
    case "weight":
      return `${Math.round((row.spans.findLast(holds)?.value ?? 0) * 100)}%`;
    case "value": {
      const value = row.spans.findLast(holds)?.value ?? "";
      return row.type === "trigger" ? (value ? "set" : "") : describeValue(value);
    }
  }
}

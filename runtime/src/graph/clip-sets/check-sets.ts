import { sortedEntries } from "../../format/checked.ts";
import { type Diagnostic, describeDiagnostic, type DocumentPath, quote } from "../../format/diagnostics.ts";
import { limits } from "../../format/limits.ts";
import type { Report } from "../../format/report.ts";
import type { Clip } from "../clips/clip-library.ts";
import type { Compilation } from "../compile/compilation.ts";

/** The names of the sets of a graph and of those that it refers to. Past a limit there are none. */
export function setNames({ registry, report }: Compilation): string[] {
  const names = [...new Set(registry.documents.flatMap(({ settings }) => Object.keys(settings.clipSets)))].sort();
  const most = Math.min(limits.clipSets, Math.floor(limits.clipSetNodes / registry.nodes.size));
  if (names.length <= most) return names;
  const message = `A graph of ${registry.nodes.size} nodes has a limit of ${most} clip sets, and this has ${names.length}. Remove some.`;
  report.error("limit-exceeded", ["clipSets"], message);
  return [];
}

function namesIn({ settings: { events, markers, curves } }: Clip): string[] {
  const names = [
    ...events.map(({ name }) => `the event ${quote(name)}`),
    ...markers.map(({ name }) => `the marker ${quote(name)}`),
    ...Object.entries(curves).flatMap(([name, keys]) => (keys.length > 0 ? `the curve ${quote(name)}` : [])),
  ];
  return [...new Set(names)];
}

function compare(own: Clip, other: Clip, place: DocumentPath, report: Report): void {
  if (!own.reference !== !other.reference) {
    const [additive, full] = (own.reference ? [own, other] : [other, own]).map(({ id }) => quote(id));
    const message = `${additive} is additive and ${full} is not, so one cannot replace the other. Make both the same kind.`;
    report.error(own.reference ? "not-additive" : "unexpected-additive", place, message);
    return;
  }
  const kept = new Set(namesIn(other));
  const [first, ...more] = namesIn(own).filter((name) => !kept.has(name));
  if (first === undefined) return;
  const lacking = more.length > 2 ? `${first} and ${more.length} more` : [first, ...more].join(" and ");
  const message = `${quote(other.id)} lacks ${lacking} of ${quote(own.id)}. Add what the game needs to its timeline.`;
  report.warn("unlike-replacement", place, message);
}

/** Reports the mistakes in the outermost document's tables. Those of a referenced one show when a set is compiled. */
export function checkTables({ registry, records, clips, report, space }: Compilation): void {
  const played = new Map(records.flatMap((record) => record.clips.map(({ clip }) => [clip.id, clip] as const)));
  const declared = registry.documents.flatMap(({ settings }) => Object.keys(settings.clips));
  const ids = new Set([...declared, ...space.rig.animations.map(({ name }) => name)]);
  for (const [name, table] of sortedEntries(registry.documents[0]!.settings.clipSets)) {
    if (name === "") report.error("invalid-name", ["clipSets", name], "A clip set needs a name. Give it one.");
    for (const [id, replacing] of sortedEntries(table)) {
      const place = ["clipSets", name, id];
      if (!ids.has(id))
        report.unknown("unknown-clip", place, "Neither the graph nor the character has a clip", id, ids);
      const [own, other] = [played.get(id), clips.find(replacing, place)];
      if (own && other) compare(own, other, place, report);
    }
  }
}

const keyOf = ({ code, path, message }: Diagnostic) => JSON.stringify([code, path, message]);

/** Tells what is wrong with a graph only when it plays a set, at that set. */
export function relay(found: readonly Diagnostic[], name: string, known: readonly Diagnostic[], report: Report): void {
  const told = new Set(known.map(keyOf));
  for (const each of found) {
    if (told.has(keyOf(each))) continue;
    told.add(keyOf(each));
    const tell = each.severity === "error" ? "error" : "warn";
    report[tell](each.code, ["clipSets", name], `With this set, ${describeDiagnostic(each)}`);
  }
}

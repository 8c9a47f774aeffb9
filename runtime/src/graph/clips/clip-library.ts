import { sortedEntries } from "../../format/checked.ts";
import { type DocumentPath, quote } from "../../format/diagnostics.ts";
import { own } from "../../format/document.ts";
import { type ClipSettings, documentFields, type Settings } from "../../format/document-fields.ts";
import type { Report } from "../../format/report.ts";
import type { ClipRecipe } from "../../rig/clips/bake-clip.ts";
import { type ClipSource, wholeAnimation } from "../../rig/clips/clip-source.ts";
import type { Rig } from "../../rig/rig.ts";
import type { Skeletons } from "./skeletons.ts";

/** A clip id, resolved to an animation. */
export interface Clip {
  readonly id: string;
  /** The document that declares it, and its id there. The character's own belong to the first document. */
  readonly home: { readonly file: string; readonly id: string };
  readonly source: ClipSource;
  readonly settings: ClipSettings;
  readonly reference: ClipRecipe["reference"];
  /** In a clip set: the length of the graph's own clip, whose id this one goes by. */
  readonly replacedDuration?: number;
}

/** What the libraries of a graph's documents share. */
interface Shared {
  readonly rig: Rig;
  readonly clipSet?: string | undefined;
  readonly markerNumbers: Map<string, number>;
}

export const NEEDS_LOADER =
  "compile() takes only a graph that names no other file. Use loadGraph() or compileLinked() of @animgraph/runtime/load.";

/** An event may be this many seconds past the end, since times are typed rounded. */
const END_SLACK = 0.005;

/** Resolves a document's clip ids, and reports each mistake once, where it was made. */
export class ClipLibrary {
  private readonly markerNumbers: Map<string, number>;
  /** A referenced graph also has the clips of the graph that plays it. */
  private readonly host: ClipLibrary | undefined;
  private readonly declared: Settings["clips"];
  private readonly file: string;
  private readonly clipSet: string;
  private readonly replacements: Readonly<Record<string, string>>;
  private readonly rig: Rig;
  private readonly fileRig: (file: string) => Rig | undefined;
  private readonly report: Report;
  private readonly animationsByName = new Map<Rig, Map<string, ClipSource>>();
  private readonly sources = new Map<string, ClipSource | undefined>();
  private readonly clips = new Map<string, Clip>();

  constructor(
    { clips: declared, clipSets }: Settings,
    { rig, clipSet, markerNumbers }: Shared,
    fileRig: (file: string) => Rig | undefined,
    skeletons: Skeletons | undefined,
    report: Report,
    host?: ClipLibrary,
    file = "",
  ) {
    this.file = file;
    this.host = host;
    this.markerNumbers = markerNumbers;
    this.clipSet = clipSet ?? "";
    this.replacements = (clipSet !== undefined && own(clipSets, clipSet)) || {};
    this.declared = declared;
    this.rig = rig;
    this.fileRig = fileRig;
    this.report = report;
    const entries = sortedEntries(declared);

    for (const [id, settings] of entries) {
      const isBarred = !skeletons && (settings.file !== "" || settings.skeleton !== "");
      if (isBarred) report.error("missing-file", ["clips", id], NEEDS_LOADER);
      const whole = isBarred ? undefined : this.declaredAnimation(id, settings);
      this.sources.set(id, whole && this.shaped(whole, id, settings, skeletons));
    }
    for (const [id, settings] of entries) this.declare(id, settings);
  }

  /** `path` is where the id was written. */
  find(id: string, path: DocumentPath): Clip | undefined {
    const owner = this.declarer(id);
    if (owner) return owner.clips.get(id);
    const source = this.source(id, path);
    const settings = documentFields.clips.item.default;
    return source && { id, home: { file: "", id }, source, settings, reference: undefined };
  }

  /** What plays where a node names a clip. The outermost set that replaces it wins. */
  played(clip: Clip): Clip {
    const outer = this.host?.played(clip) ?? clip;
    const id = outer === clip ? own(this.replacements, clip.id) : undefined;
    const other = id === undefined ? undefined : this.find(id, ["clipSets", this.clipSet, clip.id]);
    if (!other || !other.reference !== !clip.reference) return outer;
    return { ...other, id: clip.id, replacedDuration: clip.source.duration };
  }

  /** The number that stands for a marker's name in this graph. */
  markerNumber(name: string): number {
    if (!this.markerNumbers.has(name)) this.markerNumbers.set(name, this.markerNumbers.size);
    return this.markerNumbers.get(name)!;
  }

  private declarer(id: string): ClipLibrary | undefined {
    return this.sources.has(id) ? this : this.host?.declarer(id);
  }

  private animationsOf(rig: Rig): Map<string, ClipSource> {
    const byName =
      this.animationsByName.get(rig) ??
      new Map(rig.animations.map((animation) => [animation.name, wholeAnimation(rig, animation)]));
    this.animationsByName.set(rig, byName);
    return byName;
  }

  private source(id: string, path: DocumentPath): ClipSource | undefined {
    const owner = this.declarer(id);
    if (owner) return owner.sources.get(id);
    const animations = this.animationsOf(this.rig);
    const source = animations.get(id);
    if (!source && id === "") this.report.error("unknown-clip", path, "No clip is chosen. Choose one, or remove this.");
    else if (!source) {
      const ids = [...Object.keys(this.declared), ...animations.keys()];
      this.report.unknown("unknown-clip", path, "Neither the graph nor the character has a clip", id, ids);
    }
    return source;
  }

  private declaredAnimation(id: string, { file, animation }: ClipSettings): ClipSource | undefined {
    const rig = file === "" ? this.rig : this.fileRig(file);
    if (!rig) {
      const message = `The clip's file ${quote(file)} is not loaded. Add the file, or correct its path.`;
      this.report.error("missing-file", ["clips", id, "file"], message);
      return undefined;
    }
    const owner = file === "" ? "The character" : quote(file);
    const path = animation === undefined ? ["clips", id] : ["clips", id, "animation"];
    const animations = this.animationsOf(rig);
    if (typeof animation !== "number") {
      const source = animations.get(animation ?? id);
      if (!source)
        this.report.unknown("unknown-clip", path, `${owner} has no animation`, animation ?? id, animations.keys());
      return source;
    }
    const source = rig.animations[animation];
    if (source) return wholeAnimation(rig, source);
    const fix = animations.size > 0 ? `Use an index from 0 to ${animations.size - 1}.` : "Use a file that has some.";
    this.report.error(
      "unknown-clip",
      path,
      `${owner} has ${animations.size} animations, and no number ${animation}. ${fix}`,
    );
    return undefined;
  }

  /** The animation as the clip's settings cut it and fit it to the character. */
  private shaped(whole: ClipSource, id: string, settings: ClipSettings, skeletons: Skeletons | undefined): ClipSource {
    const { closeLoop, trim } = settings;
    const fit = skeletons?.fit(whole, id, settings);
    // Key times are float32, so a cut at a key must be too.
    const [start, end] = [Math.fround(trim.start), Math.min(whole.duration, Math.fround(trim.end ?? whole.duration))];
    if (start <= end) return { ...whole, start, duration: Math.fround(end - start), closeLoop, fit };
    const message = `The clip would start after its end, at ${end.toFixed(3)} s. Use an earlier start.`;
    this.report.error("invalid-value", ["clips", id, "trim", "start"], message);
    return { ...whole, closeLoop, fit };
  }

  private declare(id: string, settings: ClipSettings): void {
    const { additive } = settings;
    let reference: Clip["reference"];
    if (additive === "bind") reference = { source: undefined, time: 0 };
    else if (additive)
      reference = { source: this.source(additive.clip, ["clips", id, "additive", "clip"]), time: additive.time };
    const source = this.sources.get(id);
    if (!source) return;
    this.clips.set(id, { id, home: { file: this.file, id }, source, settings, reference });
    for (const list of ["events", "markers"] as const) {
      this.checkTimes(["clips", id, list], settings[list], source.duration);
    }
  }

  private checkTimes(
    path: DocumentPath,
    moments: readonly { time: number; end?: number | undefined }[],
    duration: number,
  ): void {
    for (const [index, { time, end = time }] of moments.entries()) {
      if (end < time) {
        this.report.error(
          "invalid-value",
          [...path, index, "end"],
          `The range ends before it starts. Use ${time} or later.`,
        );
      } else if (end > duration + END_SLACK) {
        const message = `The clip lasts ${duration.toFixed(3)} s, so this is moved to its end. Give it an earlier time.`;
        this.report.warn("event-outside-clip", [...path, index], message);
      }
    }
  }
}

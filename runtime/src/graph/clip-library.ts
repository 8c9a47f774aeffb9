import { sortedEntries } from "../format/checked.ts";
import { type DocumentPath, quote } from "../format/diagnostics.ts";
import { own } from "../format/document.ts";
import { type ClipSettings, documentFields, type Settings } from "../format/document-fields.ts";
import type { Report } from "../format/report.ts";
import type { AnimationSource } from "../rig/adopt-animation.ts";
import type { ClipRecipe } from "../rig/bake-clip.ts";
import type { Rig } from "../rig/rig.ts";

/** A clip id, resolved to an animation. */
export interface Clip {
  readonly id: string;
  readonly source: AnimationSource;
  readonly settings: ClipSettings;
  readonly reference: ClipRecipe["reference"];
}

/** An event may be this many seconds past the end, since times are typed rounded. */
const END_SLACK = 0.005;

/** Resolves a document's clip ids, and reports each mistake once, where it was made. */
export class ClipLibrary {
  private readonly declared: Settings["clips"];
  private readonly rig: Rig;
  private readonly files: Readonly<Record<string, Rig>>;
  private readonly report: Report;
  private readonly animationsByName = new Map<Rig, Map<string, AnimationSource>>();
  private readonly sources = new Map<string, AnimationSource | undefined>();
  private readonly clips = new Map<string, Clip>();

  constructor(declared: Settings["clips"], rig: Rig, files: Readonly<Record<string, Rig>>, report: Report) {
    this.declared = declared;
    this.rig = rig;
    this.files = files;
    this.report = report;
    const entries = sortedEntries(declared);
    for (const [id, settings] of entries) this.sources.set(id, this.declaredSource(id, settings));
    for (const [id, settings] of entries) this.declare(id, settings);
  }

  /** `path` is where the id was written. */
  find(id: string, path: DocumentPath): Clip | undefined {
    if (this.sources.has(id)) return this.clips.get(id);
    const source = this.source(id, path);
    return source && { id, source, settings: documentFields.clips.item.default, reference: undefined };
  }

  private animationsOf(rig: Rig): Map<string, AnimationSource> {
    const byName =
      this.animationsByName.get(rig) ??
      new Map(rig.animations.map((animation) => [animation.name, { rig, animation }]));
    this.animationsByName.set(rig, byName);
    return byName;
  }

  private source(id: string, path: DocumentPath): AnimationSource | undefined {
    if (this.sources.has(id)) return this.sources.get(id);
    const animations = this.animationsOf(this.rig);
    const source = animations.get(id);
    if (!source && id === "") this.report.error("unknown-clip", path, "No clip is chosen. Choose one, or remove this.");
    else if (!source) {
      const ids = [...Object.keys(this.declared), ...animations.keys()];
      this.report.unknown("unknown-clip", path, "Neither the graph nor the character has a clip", id, ids);
    }
    return source;
  }

  private declaredSource(id: string, { file, animation }: ClipSettings): AnimationSource | undefined {
    const rig = file === "" ? this.rig : own(this.files, file);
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
    if (source) return { rig, animation: source };
    const cure = animations.size > 0 ? `Use an index from 0 to ${animations.size - 1}.` : "Use a file that has some.";
    this.report.error(
      "unknown-clip",
      path,
      `${owner} has ${animations.size} animations, and no number ${animation}. ${cure}`,
    );
    return undefined;
  }

  private declare(id: string, settings: ClipSettings): void {
    const { additive } = settings;
    let reference: Clip["reference"];
    if (additive === "bind") reference = { source: undefined, time: 0 };
    else if (additive)
      reference = { source: this.source(additive.clip, ["clips", id, "additive", "clip"]), time: additive.time };
    const source = this.sources.get(id);
    if (!source) return;
    this.clips.set(id, { id, source, settings, reference });
    this.checkEvents(id, settings, source.animation.duration);
  }

  private checkEvents(id: string, { events }: ClipSettings, duration: number): void {
    for (const [index, { time, end = time }] of events.entries()) {
      const path = ["clips", id, "events", index];
      if (end < time) {
        this.report.error("invalid-value", [...path, "end"], `The range ends before it starts. Use ${time} or later.`);
      } else if (end > duration + END_SLACK) {
        const message = `The clip lasts ${duration.toFixed(3)} s, so this event is moved to its end. Give it an earlier time.`;
        this.report.warn("event-outside-clip", path, message);
      }
    }
  }
}

import { sortedEntries } from "../../format/checked.ts";
import type { DocumentPath } from "../../format/diagnostics.ts";
import type { ClipSettings, Settings } from "../../format/document-fields.ts";
import type { Report } from "../../format/report.ts";
import type { ClipSource } from "../../rig/clips/clip-source.ts";
import { uprightRotation } from "../../rig/correction.ts";
import { type Fit, fittedTracks, namesakes } from "../../rig/retarget/fit.ts";
import type { Retargeting } from "../../rig/retarget/transfer/rest-poses.ts";
import type { Quaternion, Rig } from "../../rig/rig.ts";
import type { JointNames } from "../poses/joint-names.ts";

interface Skeleton {
  /** By the character's joint, the name of the source's. */
  readonly listed: ReadonlyMap<number, string>;
  readonly retargeting: Omit<Retargeting, "grounding"> | undefined;
  /** By file, as in a `Fit`. */
  readonly sources: Map<Rig, readonly number[]>;
}

/** Resolves a document's `skeletons` against the character, and against each file that uses one. */
export class Skeletons {
  private readonly character: Rig;
  private readonly report: Report;
  private readonly skeletons = new Map<string, Skeleton>();

  constructor(
    declared: Settings["skeletons"],
    character: Rig,
    upright: Quaternion,
    names: Pick<JointNames, "joint">,
    report: Report,
  ) {
    this.character = character;
    this.report = report;
    for (const [name, settings] of sortedEntries(declared)) {
      const find = (joint: string, ...path: DocumentPath) => names.joint(joint, ["skeletons", name, ...path]);
      const findAll = (list: "limbs" | "feet") => settings[list].flatMap((joint, at) => find(joint, list, at) ?? []);
      const retargeting = {
        hips: settings.hips === "" ? -1 : (find(settings.hips, "hips") ?? -1),
        limbs: findAll("limbs"),
        feet: findAll("feet"),
        sameAxes: settings.sameAxes,
        upright,
        sourceUpright: uprightRotation(settings),
      };
      const listed = new Map<number, string>();
      for (const [joint, source] of sortedEntries(settings.joints)) {
        const index = find(joint, "joints", joint);
        if (index !== undefined) listed.set(index, source);
      }
      this.skeletons.set(name, {
        listed,
        retargeting: settings.retarget ? retargeting : undefined,
        sources: new Map(),
      });
    }
  }

  /** How a clip's animation is carried to the character. Undefined for one of its own, played as it is. */
  fit({ rig, animation }: ClipSource, id: string, settings: ClipSettings): Fit | undefined {
    const named = settings.skeleton === "" ? undefined : this.named(settings, rig, ["clips", id, "skeleton"]);
    if (rig === this.character) return named;
    const fit = named ?? { sources: namesakes(this.character, rig), retargeting: undefined, apply: fittedTracks };
    if (animation.tracks.some(({ channel }) => channel !== "morph") && fit.sources.every((source) => source < 0)) {
      const message =
        "No joint of this clip's file is matched to the character, so it moves none. Give the clip a skeleton that matches them.";
      this.report.warn("no-matching-joints", ["clips", id], message);
    }
    return fit;
  }

  /** `path` is where the name was written. Files share an entry, so a listed joint that one lacks is no mistake. */
  private named({ skeleton: name, grounding }: ClipSettings, source: Rig, path: DocumentPath): Fit | undefined {
    const skeleton = this.skeletons.get(name);
    if (!skeleton) {
      this.report.unknown("unknown-skeleton", path, "The graph has no skeleton", name, this.skeletons.keys());
      return undefined;
    }
    const { listed, retargeting, sources } = skeleton;
    if (!sources.has(source)) {
      const indices = new Map(source.joints.map((joint, index) => [joint.name, index]));
      const matched = namesakes(this.character, source);
      for (const [joint, from] of listed) matched[joint] = indices.get(from) ?? -1;
      sources.set(source, matched);
    }
    return {
      sources: sources.get(source)!,
      retargeting: retargeting && { ...retargeting, grounding },
      apply: fittedTracks,
    };
  }
}

// Finds additive poses where full ones belong, and the reverse. Kinds are gathered from the clips upward; then what
// each pose is used as goes downward, so that the warning lands on the part that is wrong and not on its neighbour.
import { type DiagnosticCode, type DocumentPath, quote } from "../../format/diagnostics.ts";
import type { PoseKind } from "../playback/pose-link.ts";
import type { GraphNode } from "../compile/compilation.ts";
import { type Expectation, type Finding, type PoseRecord, takesPose } from "../compile/pose-record.ts";

/**
 * An empty pose fits anywhere. A mixed one has a mismatch inside it. A refused one is an additive pose that a controller
 * has passed on untouched, which has its warning already.
 */
type Kind = PoseKind | "empty" | "mixed" | "refused";

/** Something that a pose is made from: a wire, a clip, a state or a referenced graph. */
interface Part {
  readonly kind: Kind;
  /** What a message calls it. */
  readonly subject: string;
  readonly place: DocumentPath;
  /** The node that `place` is in. */
  readonly owner: PoseRecord;
  /** Undefined for a clip. */
  readonly source: Pose | undefined;
}

interface Pose {
  readonly record: PoseRecord;
  readonly kind: Kind;
  /** Those that have the kind of the whole. */
  readonly parts: readonly Part[];
  /** Those that need one kind, whatever the whole is. */
  readonly fixed: readonly (Part & { readonly expectation: Expectation })[];
  /** For a mixed pose: what it is used as. */
  usedAs?: PoseKind;
}

type Poses = ReadonlyMap<GraphNode, Pose>;

function partFrom(source: Pose | undefined, subject: string, owner: PoseRecord, place = owner.node.place): Part[] {
  return source && source.kind !== "empty" ? [{ kind: source.kind, subject, place, owner, source }] : [];
}

function wireInto(record: PoseRecord, input: string, poses: Poses): Part[] {
  const { wires, place } = record.node;
  const source = wires.get(input)?.[0]?.node;
  return partFrom(source && poses.get(source), "This pose", record, [...place, "inputs", input]);
}

/** A machine's states, or the wire into a tree's result. */
function partsInside({ children, type }: GraphNode, poses: Poses): Part[] {
  return children.flatMap((child) => {
    const pose = poses.get(child);
    if (!pose) return [];
    if (type.container === "state-machine") return partFrom(pose, "This state's pose", pose.record);
    return child.type.isResult ? wireInto(pose.record, "pose", poses) : [];
  });
}

function clipsOf(record: PoseRecord): Part[] {
  const { node, inputs, clips } = record;
  // Clips that come through a Motion port are listed in the node that lends them.
  if ([...inputs].some((input) => node.ports.inputs[input]?.type === "motion")) return [];
  return clips.flatMap(({ clip, place }) => {
    // An additive clip can be laid over a pose of either kind.
    if (clip.reference && takesPose(node)) return [];
    const kind = clip.reference ? "additive" : "full";
    return { kind, subject: `The clip ${quote(clip.id)}`, place, owner: record, source: undefined };
  });
}

/** The layer of a node that has its additive pose as the base, and its full pose as the layer. */
function swappedLayer({ parts, fixed }: Pick<Pose, "parts" | "fixed">): Part | undefined {
  if (parts.length !== 1 || parts[0]!.kind !== "additive") return undefined;
  return fixed.find(({ kind, expectation }) => kind === "full" && expectation.kind === "additive");
}

function kindOf({ link }: PoseRecord, made: Pick<Pose, "parts" | "fixed">): Kind {
  if (!link || link.isStandIn) return "empty";
  const [first, other] = new Set(made.parts.map(({ kind }) => kind).filter((kind) => kind !== "refused"));
  if (first) return other || swappedLayer(made) ? "mixed" : first;
  if (!link.delta) return "full";
  const refused = made.fixed.some(({ expectation }) => expectation.warning && expectation.kind === "full");
  return refused || made.parts.length > 0 ? "refused" : "additive";
}

/** `referenced` is the root of the graph that the node plays, if it is a Reference. */
function readPose(record: PoseRecord, poses: Poses, referenced: Pose | undefined): Pose {
  const { node, link, inputs, expectations } = record;
  const wires = [...inputs].flatMap((input) =>
    wireInto(record, input, poses).map((part) => ({ ...part, expectation: expectations.get(input) })),
  );
  // A node that makes an additive pose where none comes in takes a difference of full ones.
  const subtracts = link?.delta && wires.every(({ kind }) => kind === "full");
  const fixed = wires.flatMap(({ expectation = subtracts ? { kind: "full" as const } : undefined, ...part }) =>
    expectation ? { ...part, expectation } : [],
  );
  const parts = [
    ...(subtracts ? [] : wires.filter(({ expectation }) => !expectation)),
    ...clipsOf(record),
    ...partsInside(node, poses),
    ...partFrom(referenced, "This graph's pose", record),
  ];
  return { record, parts, fixed, kind: kindOf(record, { parts, fixed }) };
}

/** Where an additive pose has layers on top, the mistake is at the base of the lowest layer. */
function lowestBase(start: Part): Part {
  let base = start;
  for (let pose = start.source; pose?.parts.length === 1 && pose.record.readers === 1; pose = pose.parts[0]!.source) {
    if (pose.record.expectations.size > 0) base = pose.parts[0]!;
  }
  return base;
}

function finding({ owner, place }: Part, code: DiagnosticCode, message: string): Finding[] {
  return owner.isSound ? [{ compilation: owner.compilation, code, path: place, message }] : [];
}

/** Warns of a part of the wrong kind. A mixed one is told what it is used as, and looked into later. */
function check(part: Part, { kind, warning }: Expectation): Finding[] {
  const actual = part.source?.kind === "mixed" ? (part.source.usedAs ??= kind) : part.kind;
  if (actual === kind || actual === "refused") return [];
  if (warning) return finding(part, warning.code, warning.message);
  if (kind === "additive") {
    const advice = "Make its clips additive, or take a reference pose from it with Pose Subtract.";
    const message = `${part.subject} is not additive, and adding a full pose doubles every bone. ${advice}`;
    return finding(part, "not-additive", message);
  }
  const base = part.kind === "mixed" ? part : lowestBase(part);
  const advice = "Add it to a full pose with Blend Two Additive, or play clips that are not additive.";
  const message = `${base.subject} is additive, and used as a full pose it collapses the character. ${advice}`;
  return finding(base, "unexpected-additive", message);
}

function checkInside(pose: Pose): Finding[] {
  const { kind, parts, fixed, usedAs } = pose;
  const layer = usedAs === "additive" ? undefined : swappedLayer(pose);
  if (layer) {
    const message = "The base pose is additive and the pose to add is a full one: swap them.";
    return finding(layer, "swapped-inputs", message);
  }
  // A pose that nothing uses yet goes by its first part.
  const whole = usedAs ?? (parts[0]?.kind === "additive" ? "additive" : "full");
  return [
    ...(kind === "mixed" ? parts.flatMap((part) => check(part, { kind: whole })) : []),
    ...fixed.flatMap((part) => check(part, part.expectation)),
  ];
}

/** The character needs a full pose. */
function checkRoot(root: Pose): Finding[] {
  const isTree = root.record.node.type.container === "blend-tree";
  const parts = isTree ? root.parts : partFrom(root, "The graph's pose", root.record);
  root.usedAs = "full";
  return root.kind === "mixed" ? [] : parts.flatMap((part) => check(part, { kind: "full" }));
}

/** @param records Each comes after those that feed it or are inside it, so the graph's root is last. */
export function findKindMismatches({ records }: { readonly records: readonly PoseRecord[] }): Finding[] {
  const poses = new Map<GraphNode, Pose>();
  let previous: Pose | undefined;
  for (const record of records) {
    const referenced = previous?.record.compilation.reference === record.node ? previous : undefined;
    previous = readPose(record, poses, referenced);
    poses.set(record.node, previous);
  }
  if (!previous) return [];
  return [checkRoot(previous), ...[...poses.values()].reverse().map(checkInside)].reverse().flat();
}

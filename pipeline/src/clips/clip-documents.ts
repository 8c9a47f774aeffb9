// Small graphs that play one clip under the open document's settings.
import type { GraphDocument, NodeData, Rig } from "@animgraph/runtime";
import { FORMAT_VERSION } from "@animgraph/runtime/authoring";
import { getKey, type JsonObject } from "../document/json.ts";
import { durationOf, type FileRigs, storedClip } from "./clip-data.ts";

type Nodes = Record<string, NodeData>;

/** What is left out is listed, and not what is kept, so that a new setting reaches previews and measurements. */
const OF_THE_GRAPH = ["parameters", "clips", "clipSets", "masks", "footLock", "mirror", "layout"];
const OF_PLAYBACK = ["additive", "events", "markers", "velocity", "turnRate"];

function without(stored: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(stored).filter(([key]) => !keys.includes(key)));
}

/** `nodes.pose` gives the result. The settings are unchecked, so compile this tolerantly. */
function documentOf(settings: JsonObject, rest: JsonObject, nodes: Nodes): GraphDocument {
  const output = { type: "final-output", inputs: { pose: "pose.pose" } };
  const root = { type: "blend-tree", nodes: { ...nodes, output } };
  const document = { ...without(settings, OF_THE_GRAPH), format: "animgraph", version: FORMAT_VERSION, ...rest, root };
  return JSON.parse(JSON.stringify(document)) as GraphDocument;
}

function motion(clip: string, attributes: NodeData["attributes"] = {}): NodeData {
  return { type: "motion", attributes: { clips: [{ clip }], ...attributes } };
}

/** A clip as it is cut and fitted to the character, and a full pose even if the graph makes it additive. */
function fullPose(settings: JsonObject, id: string): JsonObject {
  return { animation: id, ...without(storedClip(settings, id), OF_PLAYBACK) };
}

/** A full pose with the root motion that its settings add. */
function movingPose(settings: JsonObject, id: string): JsonObject {
  const { velocity, turnRate } = storedClip(settings, id);
  return { ...fullPose(settings, id), velocity, turnRate };
}

/** Shows the clip at the parameter `phase`, from 0 to 1, with its root motion left in the pose. */
export function frameDocument(settings: JsonObject, id: string): GraphDocument {
  return documentOf(
    settings,
    { parameters: { phase: { type: "float" } }, clips: { clip: fullPose(settings, id) } },
    {
      parameters: { type: "parameters" },
      clip: motion("clip"),
      pose: { type: "motion-frame", inputs: { motion: "clip.motion", time: "parameters.phase" } },
    },
  );
}

/** Plays the clip once, with its root motion taken out and no velocity or turn added. */
export function playOnceDocument(settings: JsonObject, id: string): GraphDocument {
  return documentOf(settings, { clips: { clip: fullPose(settings, id) } }, { pose: motion("clip", { loop: false }) });
}

/** Loops the clip. An additive one is added to the clip `base`, or else to its own reference pose. */
export function previewDocument(
  settings: JsonObject,
  id: string,
  rig: Rig,
  files: FileRigs,
  base?: string,
): GraphDocument {
  const { additive } = storedClip(settings, id);
  const clip = movingPose(settings, id);
  if (additive === undefined) return documentOf(settings, { clips: { clip } }, { pose: motion("clip") });

  const [reference, time] = [getKey(additive, "clip"), Number(getKey(additive, "time") ?? 0)];
  const clips: Record<string, unknown> = { clip: { ...clip, additive: "bind" } };
  const nodes: Nodes = {
    base: { type: "bind-pose" },
    clip: motion("clip"),
    pose: { type: "blend-two-additive", inputs: { pose1: "base.pose", pose2: "clip.pose", weight: 1 } },
  };
  if (typeof reference === "string") {
    const normalizedTime = Math.min(time / (durationOf(settings, reference, rig, files) || 1), 1);
    clips.clip = { ...clip, additive: { clip: "reference", time } };
    clips.reference = fullPose(settings, reference);
    nodes.reference = motion("reference");
    nodes.base = { type: "motion-frame", attributes: { normalizedTime }, inputs: { motion: "reference.motion" } };
  }
  if (base !== undefined) {
    clips.base = movingPose(settings, base);
    nodes.base = motion("base");
  }
  return documentOf(settings, { clips }, nodes);
}

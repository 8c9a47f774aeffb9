import { storedStance } from "@animgraph/pipeline/document/stored-settings.ts";
import { MotionChecks, type MotionFinding, type Recording } from "@animgraph/runtime/debug";
import { guessFeet } from "@animgraph/runtime/fit";
import { createStore } from "zustand/vanilla";
import { openClipStore } from "../clips/store.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { player } from "../player/index.ts";

/** A slice is a few milliseconds of work. */
const FRAMES_PER_SLICE = 20;
const MILLISECONDS_BETWEEN_SLICES = 250;

/** What looks wrong in the recorded motion. None of it is a problem of the document. */
export const findingStore = createStore<{ readonly findings: readonly MotionFinding[] }>(() => ({ findings: [] }));

let current: { readonly subject: readonly unknown[]; readonly checks: MotionChecks } | undefined;
let isDue = false;

function checksFor(recording: Recording): MotionChecks {
  const graph = recording.graphAt(recording.lastFrame);
  const chosen = openClipStore.getState().feet;
  const subject = [recording, graph, chosen];
  if (current?.subject.every((part, index) => part === subject[index])) return current.checks;
  const settings = player.sourceOf(graph)?.model.settings ?? {};
  // Without root motion the character walks on the spot, and its feet are meant to slide.
  const feet = getKey(settings.rootMotion, "joint")
    ? (chosen ?? guessFeet(graph.rig, storedStance(settings)))
    : undefined;
  current?.checks.dispose();
  current = { subject, checks: new MotionChecks(recording, { feet: feet ? [feet.left, feet.right] : [] }) };
  return current.checks;
}

function hasMotion(recording: Recording): boolean {
  const { firstFrame, lastFrame } = recording;
  return lastFrame >= firstFrame && recording.graphAt(lastFrame).rig.joints.length > 0;
}

function checkSlice() {
  isDue = false;
  const recording = player.recording();
  const checks = recording && hasMotion(recording) ? checksFor(recording) : undefined;
  if (checks?.update(FRAMES_PER_SLICE) === false) checkIn(0);
  const findings = checks?.findings ?? [];
  if (JSON.stringify(findings) !== JSON.stringify(findingStore.getState().findings))
    findingStore.setState({ findings });
}

function checkIn(milliseconds: number) {
  if (!isDue) setTimeout(checkSlice, milliseconds);
  isDue = true;
}

/** Keeps `findingStore` up with the player's recording. It does no work while nothing plays. */
export function startMotionChecks(): void {
  player.onFrame(() => checkIn(MILLISECONDS_BETWEEN_SLICES));
}

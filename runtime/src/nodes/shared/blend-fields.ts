import { field } from "../../format/fields.ts";
import type { InputPort } from "../../format/ports.ts";

export const syncMode = field.choice("Sync Mode", "Keeps Pose 2 in step with Pose 1.", "disabled", {
  disabled: "Disabled",
  "full-clip": "Full clip based",
});

export const eventFilterMode = field.choice("Event Filter Mode", "Whose events reach the game.", "most-active", {
  "leader-node-only": "Leader node only",
  "follower-node-only": "Follower node only",
  "both-nodes": "Both nodes",
  "most-active": "Most active",
  none: "None",
});

export const extractionMode = field.choice("Extraction Mode", "Whose root motion moves the character.", "blend", {
  blend: "Blend",
  source: "Source only",
  target: "Target only",
});

export const mask = field.mask("Mask", "The joints that Pose 2 affects, each by its weight. Empty means all.");

export function weightInput(help: string): InputPort {
  return { type: "float", label: "Weight", help };
}

export type SyncMode = typeof syncMode.default;
export type EventFilterMode = typeof eventFilterMode.default;
export type ExtractionMode = typeof extractionMode.default;

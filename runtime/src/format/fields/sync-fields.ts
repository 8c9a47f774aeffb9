// What blends and transitions have in common.
import { field } from "./fields.ts";

export const syncMode = field.choice(
  "Sync Mode",
  "Keeps the poses in step, over whole clips or between their markers.",
  "disabled",
  {
    disabled: "Disabled",
    "full-clip": "Full clip based",
    "event-track": "Event track based",
  },
);

export const eventFilterMode = field.choice(
  "Event Filter Mode",
  "Whose events reach the game. A layer, additive or masked, takes Most active as Both nodes.",
  "most-active",
  {
    "leader-node-only": "Leader node only",
    "follower-node-only": "Follower node only",
    "both-nodes": "Both nodes",
    "most-active": "Most active",
    none: "None",
  },
);

export const extractionMode = field.choice("Extraction Mode", "Whose root motion moves the character.", "blend", {
  blend: "Blend",
  source: "Source only",
  target: "Target only",
});

export type SyncMode = typeof syncMode.default;
export type EventFilterMode = typeof eventFilterMode.default;
export type ExtractionMode = typeof extractionMode.default;

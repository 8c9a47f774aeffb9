import type { Character } from "@animgraph/pipeline/files/model-file.ts";
import type { Graph, Instance, ParameterValue } from "@animgraph/runtime";
import type { Recording } from "@animgraph/runtime/debug";
import type { NodePaths } from "./compile-document.ts";
import type { RootMover } from "../world/root-mover.ts";

/** A recording from elsewhere, such as a game's or a test's. The editor's own run waits while it is shown. */
export interface ExternalRecording {
  readonly recording: Recording;
  /** The character that it was played on. Without it, that is the project's. */
  readonly character?: Character;
  /** Whether frames keep arriving. Then "live" is its newest frame; otherwise going live closes it. */
  readonly isLive: boolean;
  /** Takes what the parameter controls set. Without it, setting a parameter closes the recording. */
  readonly setParameter?: (name: string, value: ParameterValue) => void;
  /** Called once the player has let go of the recording. */
  readonly onClose?: () => void;
}

/** What the player can show. Panels read the one that it shows now, whichever kind that is. */
export interface PlayerSource {
  readonly kind: "live" | "recorded" | "preview";
  /** It lasts through edits. A restart, another character or a frame of another graph brings another. */
  readonly instance: Instance;
  /** Where the editor's nodes are in the instance's graph. */
  readonly paths: NodePaths;
  /** Where root motion has taken the character. */
  readonly mover: RootMover;
  /** In seconds: since the last restart, or into a preview. */
  readonly time: number;
  /** What the timeline shows. For this and the next three, a preview gives those of the source that it covers. */
  readonly recording: Recording;
  /** Undefined while the recording holds no frame, or no longer this one. */
  readonly frame: number | undefined;
  /** Whether that frame was chosen, and is not simply the newest. */
  readonly isPast: boolean;
  readonly external?: ExternalRecording | undefined;
  getParameter(name: string): ParameterValue | undefined;
  advance(dt: number): void;
  dispose(): void;
}

/** The character that a source poses. A game keeps its own when the project takes another. */
export function posedCharacter({ instance, external }: PlayerSource, own: Character | undefined) {
  return external?.character && external.character.rig === instance.graph.rig ? external.character : own;
}

export function parameterOf(instance: Instance, name: string): ParameterValue | undefined {
  return instance.graph.parameters.has(name) ? instance.get(name) : undefined;
}

/** The set's name if the graph has it, and otherwise undefined, which means its own clips. */
export function clipSetIn({ clipSets }: Graph, name: string | undefined): string | undefined {
  return clipSets.find((each) => each === name);
}

export function heldFrame({ firstFrame, lastFrame }: Recording, frame = lastFrame): number | undefined {
  return frame >= firstFrame && frame <= lastFrame ? frame : undefined;
}

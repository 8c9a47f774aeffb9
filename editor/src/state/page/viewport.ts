import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Joint } from "@animgraph/runtime";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { createStore } from "zustand/vanilla";

/** What commands and automation may ask of the viewport's 3D scene. */
export interface StageHandle {
  /** Fits the camera and the floor to the character as it is posed now. */
  frame(): void;
  /** Whether the picture is up to date, or is being kept so by playback. */
  isSettled(): boolean;
  /** The scene's node for each joint, posed as the next picture will be. */
  joints(): { joint: Joint; transform: TransformNode }[] | undefined;
  dispose(): void;
}

/** What the viewport has found out about the model that it shows. */
interface ShownModel {
  readonly hasMesh: boolean;
  readonly meshNames: readonly string[];
  /** Metres between the floor's strong lines. */
  readonly gridSpacing: number;
}

interface JointPick {
  /** Tells the button that began it from the others. */
  readonly id: string;
  /** Names the field that takes the joint. */
  readonly label: string;
  readonly take: (joint: string) => void;
}

interface ViewportState {
  /** There once its code has loaded. */
  readonly stage?: StageHandle;
  /** Why there will be no stage. */
  readonly failure?: { readonly title: string; readonly advice: string };
  readonly shown?: ShownModel;
  readonly showSkeleton: boolean;
  /** The weights, by joint name, of the mask that is being edited. The viewport lights those joints. */
  readonly litJoints?: JsonObject;
  /** The field that is waiting for a joint to be clicked in the viewport. */
  readonly pick?: JointPick;
}

export const viewportStore = createStore<ViewportState>(() => ({ showSkeleton: false }));

export function endJointPick(): void {
  viewportStore.setState({ pick: undefined });
}

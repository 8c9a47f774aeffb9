import { createStore } from "zustand/vanilla";
import type { Stage } from "./scene/stage.ts";

/** What the viewport has found out about the model that it shows. */
interface ShownModel {
  readonly hasMesh: boolean;
  readonly meshNames: readonly string[];
  /** Metres between the floor's strong lines. */
  readonly gridSpacing: number;
}

export interface ViewportState {
  /** The 3D scene, once its code has loaded. */
  readonly stage?: Stage;
  /** Why there will be no stage. */
  readonly failure?: { readonly title: string; readonly advice: string };
  readonly shown?: ShownModel;
  readonly showSkeleton: boolean;
}

export const viewportStore = createStore<ViewportState>(() => ({ showSkeleton: false }));

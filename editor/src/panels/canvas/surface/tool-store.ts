import { createStore } from "zustand/vanilla";

/** The distance between the dots of the canvas, which nodes and notes snap to. */
export const GRID = 20;

export const toolStore = createStore(() => ({ snaps: false }));

export function toggleSnap(): void {
  toolStore.setState(({ snaps }) => ({ snaps: !snaps }));
}

/** The nearest line of the grid while snapping is on. */
export function snapped(coordinate: number): number {
  return toolStore.getState().snaps ? Math.round(coordinate / GRID) * GRID : coordinate;
}

import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { isLoading } from "../../state/page/loading.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import { physicsStore } from "../../state/world/physics-store.ts";
import { currentModel, currentPlayer, currentSource } from "../../state/workspace.ts";
import type { DisplayedJoint } from "./automation-api.ts";

/** Under `?automation`, gives the page `window.animgraph`. Returns whether it did. */
export function installAutomation(): boolean {
  if (!new URLSearchParams(location.search).has("automation")) return false;
  window.animgraph = {
    ready,
    pause: () => currentPlayer().pause(),
    play: () => currentPlayer().play(),
    restart: () => currentPlayer().restart(),
    step,
    setParameter(name, value) {
      // A script means the graph's own run, even while a node is previewed.
      currentPlayer().endPreview();
      currentPlayer().setParameter(name, value);
    },
    document: () => structuredClone(toDocument(currentModel())),
    states: () => [...currentSource().instance.states],
    matrices: () => [...currentSource().instance.modelMatrices()],
    joints,
    position() {
      const { x, y, z } = currentSource().mover.stance;
      return [x, y, z];
    },
  };
  return true;
}

async function ready() {
  do await new Promise(requestAnimationFrame);
  while (!isSettled());
}

function isSettled(): boolean {
  const { stage, failure } = viewportStore.getState();
  if (isLoading() || currentPlayer().baker.isBusy || physicsStore.getState().status === "loading") return false;
  return failure !== undefined || stage?.isSettled() === true;
}

function step(frames = 1, dt?: number) {
  if (!Number.isInteger(frames) || frames < 0) throw new RangeError(`frames is ${frames}. Give a whole number from 0.`);
  currentPlayer().step(frames, dt);
}

function joints(): DisplayedJoint[] {
  const displayed = viewportStore.getState().stage?.joints();
  if (!displayed) throw new Error("The viewport shows no character. Await ready() first, and check that WebGL works.");
  return displayed.map(({ joint: { name, node }, transform }) => ({
    name,
    node,
    t: transform.position.asArray(),
    r: transform.rotationQuaternion?.asArray() ?? [0, 0, 0, 1],
    s: transform.scaling.asArray(),
  }));
}

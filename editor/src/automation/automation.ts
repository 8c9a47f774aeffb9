import { characterStore } from "../character/store.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore } from "../document/store.ts";
import { player } from "../player/player.ts";
import { playerStore } from "../player/store.ts";
import { viewportStore } from "../viewport/store.ts";
import type { DisplayedJoint } from "./automation-api.ts";

/** Under `?automation`, pauses the clock and gives the page `window.animgraph`. Call it before the player starts. */
export function installAutomation(): void {
  if (!new URLSearchParams(location.search).has("automation")) return;
  player.pause();
  window.animgraph = {
    ready,
    pause: () => player.pause(),
    play: () => player.play(),
    restart: () => player.restart(),
    step,
    setParameter: (name, value) => player.setParameter(name, value),
    document: () => structuredClone(toDocument(documentStore.getState().model)),
    states: () => [...(playerStore.getState().instance?.states ?? [])],
    matrices: () => [...(playerStore.getState().instance?.modelMatrices() ?? [])],
    joints,
  };
}

async function ready() {
  do await new Promise(requestAnimationFrame);
  while (!isSettled());
}

function isSettled(): boolean {
  const { stage, failure } = viewportStore.getState();
  return !characterStore.getState().loading && (failure !== undefined || stage?.isSettled() === true);
}

function step(frames = 1, dt?: number) {
  if (!Number.isInteger(frames) || frames < 0) throw new RangeError(`frames is ${frames}. Give a whole number from 0.`);
  player.step(frames, dt);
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

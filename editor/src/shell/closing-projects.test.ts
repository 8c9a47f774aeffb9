import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { idOf } from "@animgraph/pipeline/document/testing/models.ts";
import { Recorder } from "@animgraph/runtime/debug";
import { expect, test, vi } from "vitest";
import { startAutosave, storeNow } from "../io/storage/autosave.ts";
import { findingStore } from "../panels/checks/findings.ts";
import { eventLog } from "../panels/events/event-log.ts";
import { openClip } from "../state/opened.ts";
import { isLoading } from "../state/page/loading.ts";
import { toggleWatch } from "../state/watch.ts";
import { eachProject, onFrame, openProject } from "../state/workspace.ts";

const listeners = vi.hoisted(() => new Set());

vi.mock("zustand/vanilla", async (original) => {
  const zustand = await original();
  function createStore(initial) {
    if (!initial) return createStore;
    const store = zustand.createStore(initial);
    const subscribe = (listener) => {
      const [token, stop] = [{}, store.subscribe(listener)];
      listeners.add(token);
      return () => (listeners.delete(token), stop());
    };
    return { ...store, subscribe };
  }
  return { ...zustand, createStore };
});
vi.mock("../io/storage/database.ts", () => ({
  writeProject: async () => true,
  writePlace: async () => {},
  deleteStored: async () => {},
}));

const listenersAtImport = listeners.size;
const frameRequests = new Map();
let now = 0;
vi.stubGlobal("requestAnimationFrame", (callback) => (frameRequests.set(++now, callback), now));
vi.stubGlobal("cancelAnimationFrame", (id) => frameRequests.delete(id));
for (const name of ["window", "document"]) vi.stubGlobal(name, new EventTarget());
vi.stubGlobal("BroadcastChannel", class extends EventTarget {});
vi.stubGlobal("navigator", {});

function runFrames(count) {
  for (let frame = 0; frame < count; frame++) {
    const due = [...frameRequests.values()];
    frameRequests.clear();
    for (const callback of due) callback((now += 16));
  }
}

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const sample = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
const files = new Map([["hero.glb", Uint8Array.from(readFileSync("public/samples/mannequin.glb"))]]);

/** Opens a project and works in it. It is left with a node's preview playing over its own past, or over a test's. */
async function openAndUse(round) {
  const project = openProject({ document: { ...sample, character: "hero.glb" }, fileName: `${round}.json`, files });
  await vi.waitUntil(() => !isLoading());
  const { player } = project;
  const [instances, graphs] = [new Set(), new Set()];
  const note = () => {
    instances.add(player.source.instance);
    graphs.add(player.source.instance.graph);
  };
  player.onFrame(note);
  note();
  const ground = idOf(project.model, "Ground");
  player.play();
  player.setParameter("jump", true);
  runFrames(20);
  toggleWatch([ground]);
  openClip("Idle");
  project.edit(setSetting("scale", 2));
  runFrames(20);
  expect(eventLog().store.getState().events).not.toEqual([]);
  player.goToFrame(5);
  if (round % 2 === 1) {
    const recording = new Recorder(player.compiled.graph.createInstance());
    recording.instance.update(0.1);
    instances.add(recording.instance);
    const onClose = () => [recording, recording.instance].forEach((each) => each.dispose());
    player.openRecording({ recording, isLive: false, onClose });
  }
  player.togglePreviewOf(ground);
  player.play();
  runFrames(5);
  expect([player.source.kind, player.source.covered.kind]).toEqual(["preview", "recorded"]);
  return { project, instances, graphs };
}

test("no module subscribes to a store as it is imported", () => {
  expect(listenersAtImport).toBe(0);
});

test("of twenty projects, the first nineteen leave no subscription, graph or instance", async () => {
  startAutosave();
  eachProject((project) => void findingStore(project));
  eachProject((project) => eventLog(project).follow());
  let framesShown = 0;
  onFrame(() => framesShown++);
  const [remains, counts] = [[], new Set()];
  let former;
  for (let round = 0; round < 20; round++) {
    framesShown = 0;
    const used = await openAndUse(round);
    expect(framesShown).toBeGreaterThan(40);
    counts.add(`${listeners.size} listeners, ${frameRequests.size} clock`);
    if (former) remains.push(...expectDisposed(former));
    former = used;
  }
  expect([...counts]).toEqual([expect.stringMatching(/^[1-9]\d* listeners, 1 clock$/)]);

  await storeNow();
  // A weak reference holds on until the task that made it has ended.
  await new Promise((resolve) => setTimeout(resolve));
  collectGarbage();
  expect(remains.flatMap((each) => each.deref()?.constructor.name ?? [])).toEqual([]);
});

/** The garbage collector does not see the kernels' memory, so being unreachable is not enough. */
function expectDisposed({ project, instances, graphs }) {
  for (const instance of instances) expect(() => instance.update(0)).toThrow(/disposed/);
  for (const graph of graphs) expect(() => graph.createInstance()).toThrow(/disposed/);
  return [project, project.player, ...instances, ...graphs].map((each) => new WeakRef(each));
}

import { readFileSync } from "node:fs";
import { compileLinked } from "@animgraph/runtime/load";
import { readGltf } from "@animgraph/runtime/gltf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { modelOf } from "../../project/document.ts";
import { Player } from "../player.ts";

const read = () => readGltf(readFileSync("public/samples/mannequin.glb"));

/** Its Walk has so many keys that a compile puts it off. */
function withDenseWalk(rig) {
  const walk = rig.animations.find(({ name }) => name === "Walk");
  const tracks = walk.tracks.map((track) => {
    const [size, count] = [track.values.length / track.times.length, 30 * track.times.length];
    const times = Float32Array.from({ length: count }, (_, key) => key / 30);
    return {
      ...track,
      times,
      values: Float32Array.from({ length: count * size }, (_, at) => track.values[at % track.values.length]),
    };
  });
  const duration = Math.max(...tracks.map(({ times }) => times.at(-1)));
  return { ...rig, animations: [...rig.animations, { name: "Take", duration, tracks }] };
}

const [character, takes] = [await read(), withDenseWalk(await read())];
const files = { "takes.glb": takes };

function playing(clip, start = 0) {
  return {
    format: "animgraph",
    version: 1,
    rootMotion: { joint: "root" },
    skeletons: { actor: { hips: "hips", feet: ["foot.L", "foot.R"] } },
    clips: { Take: { file: "takes.glb", skeleton: "actor", trim: { start } } },
    root: {
      type: "blend-tree",
      nodes: {
        motion: { type: "motion", attributes: { clips: [{ clip }] } },
        output: { type: "final-output", inputs: { pose: "motion.pose" } },
      },
    },
  } as const;
}

/** Runs the worker's own module, one message each time that `answer` is called. */
class FakeWorker {
  static running = new Set<FakeWorker>();
  onmessage;
  onerror;
  readonly inbox: unknown[] = [];
  #listener;

  constructor() {
    FakeWorker.running.add(this);
  }

  postMessage(message) {
    this.inbox.push(structuredClone(message));
  }

  terminate() {
    FakeWorker.running.delete(this);
  }

  async answer() {
    if (!this.#listener) {
      vi.stubGlobal("addEventListener", (_, listener) => (this.#listener = listener));
      vi.resetModules();
      await import("./worker.ts");
    }
    vi.stubGlobal("postMessage", (data) => this.onmessage({ data: structuredClone(data) }));
    this.#listener({ data: this.inbox.shift() });
  }
}

const worker = () => [...FakeWorker.running][0]!;
const clipOnShow = () => player.source.instance.graph === player.compiled.graph && player.compiled.model;
let player: Player;

function open(document) {
  const model = modelOf(document);
  player = new Player(() => ({ nodes: [], graphs: {}, files }), model, character);
  return model;
}

function load(document) {
  const model = modelOf(document);
  player.load(model, character, false);
  return model;
}

function expectToPlayAsInGame(document) {
  // Other rigs, so that it shares no baked clip with the player.
  const game = compileLinked(document, { ...character }, { files: { "takes.glb": { ...takes } } }).createInstance();
  player.restart();
  player.step(20);
  for (let frame = 0; frame < 20; frame++) game.update(1 / 60);
  expect(player.source.instance.localPose()).toEqual(game.localPose());
  expect(player.source.instance.rootMotion).toEqual(game.rootMotion);
}

beforeEach(() => void vi.stubGlobal("Worker", FakeWorker));
afterEach(() => {
  player.dispose();
  vi.unstubAllGlobals();
});

test("the earlier graph plays until the latest edit's clips are baked, bit for bit as in a game", async () => {
  const first = open(playing("Idle"));
  expect(player.baker.isBusy).toBe(false);
  load(playing("Take"));
  const last = load(playing("Take", 1));
  await worker().answer();
  expect(clipOnShow()).toBe(first);
  await worker().answer();
  await player.baker.finished();
  expect(clipOnShow()).toBe(last);
  expect(FakeWorker.running.size).toBe(0);
  expectToPlayAsInGame(playing("Take", 1));
});

test("undoing the edit, or closing the project, stops the worker", () => {
  const first = open(playing("Idle"));
  load(playing("Take"));
  expect(FakeWorker.running.size).toBe(1);
  player.load(first, character, false);
  expect([FakeWorker.running.size, player.baker.isBusy, clipOnShow()]).toEqual([0, false, first]);
  load(playing("Take"));
  player.dispose();
  expect(FakeWorker.running.size).toBe(0);
});

test("errors show while clips are baked, and a worker that fails leaves the work to the page", () => {
  open({ ...playing("Take"), scale: "large" });
  expect(player.baker.isBusy).toBe(true);
  expect(player.checked.getState().diagnostics.map(({ path }) => path)).toEqual([["scale"]]);
  worker().onerror();
  expect(player.baker.isBusy).toBe(false);
  expectToPlayAsInGame(playing("Take"));
});

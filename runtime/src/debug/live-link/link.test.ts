import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { loadGraph } from "../../load/index.ts";
import { RecordingCopy } from "../recording/chunks.ts";
import { findGames } from "./find-games.ts";
import { GameConnection } from "./game-connection.ts";
import { compileGraphFiles } from "./graph-files.ts";
import { linkToEditor } from "./link-to-editor.ts";
import { channelTransport } from "./transport.ts";

const PATH = "public/samples/third-person.animgraph.json";
const sample = () => JSON.parse(readFileSync(PATH, "utf8"));
const bytesOf = (document) => new TextEncoder().encode(JSON.stringify(document));
const mannequin = new Uint8Array(readFileSync("public/samples/mannequin.glb"));
const transport = channelTransport("editor");

async function startGame(options = {}) {
  const link = linkToEditor(options);
  onTestFinished(() => link.close());
  return { link, ...(await loadGraph(PATH)) };
}

async function list(search = "") {
  let stop;
  const [game] = await new Promise(
    (found, failed) => (stop = findGames(transport, search, (games) => games.length > 0 && found(games), failed)),
  );
  stop();
  return game;
}

async function connect(onError = () => {}) {
  const { from, characters } = await list();
  const connection = new GameConnection(transport, from, { onError, onSilence() {}, onClosed() {} });
  onTestFinished(() => connection.close());
  return { connection, from, frames: await connection.watch(characters[0].id, true) };
}

test("the editor gets the poses from before it attached, bit for bit", async () => {
  const hero = (await startGame()).graph.createInstance();
  const poses = Array.from({ length: 150 }, (_, frame) => {
    hero.set("moveY", frame / 50);
    if (frame === 100) hero.set("jump", true);
    hero.update(1 / 60);
    return hero.localPose().slice();
  });
  const { connection, frames } = await connect();
  const files = await connection.fetchVersion(frames.version);
  expect(Buffer.compare(files.files.get(files.character), mannequin)).toBe(0);
  const [graph, copy] = [await compileGraphFiles(files, await readGltf(mannequin)), new RecordingCopy()];
  for (const { chunk } of frames.chunks) copy.feed(chunk, () => graph);
  for (const frame of [1, 105, 150]) expect(copy.replay(frame).localPose()).toEqual(poses[frame - 1]);
});

test("an edit reaches every character with its new files, and one with errors reaches none", async () => {
  const { graph } = await startGame();
  const cast = [graph.createInstance(), graph.createInstance()];
  cast[1].set("moveY", 3);
  const { connection } = await connect();
  const edited = sample();
  edited.parameters.added = { type: "float", default: 7 };
  edited.clips.Borrowed = { file: "clips/more.glb", animation: "Walk" };
  // Bytes past the end of a GLB make it a file that the game lacks, of several pieces.
  const files = new Map([["clips/more.glb", new Uint8Array([...mannequin, ...new Uint8Array(600_000)])]]);
  await connection.sendEdit({ document: bytesOf(edited), files }, new Map());
  expect([...cast, graph.createInstance()].map((each) => each.get("added"))).toEqual([7, 7, 7]);
  expect(cast[1].get("moveY")).toBe(3);

  const playing = cast[0].graph;
  edited.root.transitions[0].to = "Nowhere";
  await expect(connection.sendEdit({ document: bytesOf(edited), files }, new Map())).rejects.toThrow("Nowhere");
  expect(cast[0].graph).toBe(playing);
});

test("of a crowd, a page is listed and a few are recorded, and a search finds the rest", async () => {
  const { graph, link } = await startGame({ recorded: 2 });
  const crowd = Array.from({ length: 300 }, () => graph.createInstance());
  link.track(crowd[200], "Boss");
  crowd[299].dispose();
  const { total, characters } = await list();
  expect([total, characters.length]).toEqual([299, 50]);
  expect(characters.filter(({ hasPast }) => hasPast).map(({ name }) => name)).toEqual([
    "Boss",
    "Character 1",
    "Character 2",
  ]);
  expect((await list("ter 250")).characters.map(({ name }) => name)).toEqual(["Character 250"]);
});

test("each side names a malformed message, and goes on", async () => {
  const [inGame, inEditor] = [[], []];
  const hero = (await startGame({ onError: ({ message }) => inGame.push(message) })).graph.createInstance();
  const { connection, from } = await connect(({ message }) => inEditor.push(message));
  const message = (body) => JSON.stringify({ protocol: 2, from: "x", to: from, id: 1, ...body });
  const faults = [
    [{ type: "list" }, "it is not text"],
    ["{", "it is not JSON"],
    [" ".repeat(9 * 2 ** 20), "it is too long"],
    [message({ protocol: 1 }), "another version"],
    [message({ type: "constructor" }), '"type" is unknown'],
    [message({ type: "write", key: "9999999999:1", offset: 0, data: "" }), '"key" is missing or wrong'],
    [message({ type: "set", name: "moveY", value: [null] }), '"value" is missing or wrong'],
  ];
  const stranger = transport(() => {});
  onTestFinished(() => stranger.close());
  for (const [text] of faults) stranger.send(text);
  const expected = faults.map(([, words]) => expect.stringContaining(words));
  await expect.poll(() => inEditor).toEqual(expected);
  expect(inGame).toEqual(expected);

  await expect(connection.setParameter("moveY", "fast")).rejects.toThrow("moveY");
  await connection.setParameter("moveY", 2);
  expect(hero.get("moveY")).toBe(2);
});

test("the editor sends a character to a state, and its own calls hold no edit back", async () => {
  const hero = (await startGame()).graph.createInstance();
  hero.update(0.1);
  const { connection } = await connect();
  await connection.setParameter("crouch", true);
  await connection.transitionTo("Crouch");
  hero.update(0.01);
  expect(hero.states).toEqual(["Ground", "Crouch"]);
  await expect(connection.transitionTo("Air")).rejects.toThrow("A transition is running");
  await connection.crossFade("Air");
  expect(hero.states.at(-1)).toMatch(/^Air/);

  const renamed = JSON.stringify(sample()).replaceAll('"crouch"', '"duck"');
  await connection.sendEdit({ document: new TextEncoder().encode(renamed), files: new Map() }, new Map());
  expect(hero.graph.parameters.has("duck")).toBe(true);
});

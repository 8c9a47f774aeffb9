// Characters of an exact size, each with a graph that plays it.
import { Dice } from "../dice.ts";
import { characterModel } from "../inputs/model.ts";
import { ModelFile } from "../testing/helpers.js";
import { CHARACTER, type Files, GRAPH, graphText, machine, motion, numbered, times, tree } from "./files.ts";

/** A state for each of the clips. */
function project(model: Uint8Array, clips: readonly string[]): Files {
  return { [CHARACTER]: model, [GRAPH]: graphText(machine(numbered(clips.length, (at) => motion(clips[at]!)))) };
}

/** The zeros stand for textures, which the runtime never reads. */
export function paddedGlb(bytes: number): Files {
  const model = characterModel();
  model.binary = Buffer.concat([model.binary], model.binary.length + bytes - model.glb().length);
  return project(model.glb(), ["walk"]);
}

/** The keys and the textures are in one data URI. */
export function paddedGltf(bytes: number): Files {
  const model = characterModel();
  const [before = "", after = ""] = model.gltf("data:;base64,@").toString().split("@");
  const data = Buffer.alloc((bytes - before.length - after.length) & ~3, "A");
  data.write(model.binary.toString("base64").replaceAll("=", "A"));
  const parts = [Buffer.from(before), data, Buffer.from(after.padEnd(bytes - before.length - data.length))];
  return project(Buffer.concat(parts), ["walk"]);
}

function chainOf(joints: number): ModelFile {
  const nodes = times(joints, (at) => ({
    name: `j${at}`,
    translation: [0, 0.01, 0],
    children: at + 1 < joints ? [at + 1] : [],
  }));
  return new ModelFile(nodes, { skins: [{ joints: times(joints, (at) => at) }] });
}

/** Each joint is the child of the last, and turns. */
export function jointChain(joints: number): Files {
  const turn = (node: number) => ({ node, path: "rotation", times: [0, 1], values: [0, 0, 0, 1, 0, 0.6, 0, 0.8] });
  return project(chainOf(joints).clip("walk", times(joints, turn)).glb(), ["walk"]);
}

/** Many nodes show one mesh, so the file stays small. */
export function morphs(count: number): Files {
  const model = new ModelFile([...times(count >> 8, () => ({ mesh: 0 })), ...times(count % 256, () => ({ mesh: 1 }))]);
  model.mesh(256);
  model.mesh(1);
  model.clip("walk", [{ node: 0, path: "weights", times: [0, 1], values: times(512, (at) => at >> 8) }]);
  return project(model.glb(), ["walk"]);
}

const KEYS = 1024;
const JOINTS = 64;

/** Clips of 1 MB each, which the graph plays all of. A key takes 4 bytes in the file, and 16 once decoded. */
export function keys(bytes: number): Files {
  // The times take the place of one more track.
  const tracks = Math.ceil(bytes / (16 * KEYS)) - 1;
  const model = chainOf(JOINTS);
  const input = model.accessor(
    times(KEYS, (key) => key / 30),
    "SCALAR",
  );
  const dice = new Dice(1);
  const track = Int8Array.from({ length: 4 * KEYS }, (_, at) => (at % 4 === 3 ? 120 : dice.below(20)));
  const bufferView = model.view(new Uint8Array(Buffer.alloc(tracks * track.length, new Uint8Array(track.buffer))));
  const names = times(Math.ceil(tracks / JOINTS), (clip) => `clip${clip}`);
  model.json.animations = names.map((name, clip) => {
    const samplers = times(Math.min(JOINTS, tracks - clip * JOINTS), (joint) => {
      const byteOffset = (clip * JOINTS + joint) * track.length;
      return {
        input,
        output: model.accessor({ bufferView, byteOffset, count: KEYS, componentType: 5120, normalized: true }, "VEC4"),
      };
    });
    return {
      name,
      samplers,
      channels: samplers.map((_, node) => ({ sampler: node, target: { node, path: "rotation" } })),
    };
  });
  return project(model.glb(), names);
}

/** In each clip, one short channel makes a track of one key for each of 1,024 morph targets. */
export function morphTracks(clips: number): Files {
  const model = new ModelFile([{ mesh: 0 }]);
  model.mesh(1024);
  model.clip("walk", [{ node: 0, path: "weights", times: [0], values: times(1024, () => 1) }]);
  const [clip] = model.json.animations as object[];
  model.json.animations = times(clips, (at) => ({ ...clip, name: `clip${at}` }));
  return project(model.glb(), ["clip0"]);
}

export function ragdollChain(count: number): Files {
  const bodies = Object.fromEntries(times(count, (at) => [`j${at}`, { to: [0, 0.01, 0], radius: 0.01 }]));
  const limp = { type: "activate-ragdoll-joints", inputs: { pose: "walk.pose", activate: true } };
  const root = tree({ walk: motion("walk"), limp }, "limp.pose");
  return { ...jointChain(count), [GRAPH]: graphText(root, { ragdoll: { bodies } }) };
}

/** Ground Legs on a body with so many legs of three joints. */
export function legs(count: number): Files {
  const leg = (at: number) => [
    { name: `top${at}`, translation: [at % 2 ? 0.2 : -0.2, 0, at / 100], children: [3 * at + 2] },
    { name: `knee${at}`, translation: [0, -0.5, 0.1], children: [3 * at + 3] },
    { name: `foot${at}`, translation: [0, -0.5, -0.1] },
  ];
  const body = { name: "body", translation: [0, 1, 0], children: times(count, (at) => 3 * at + 1) };
  const nodes = [body, ...times(count, leg).flat()];
  const model = new ModelFile(nodes, { skins: [{ joints: [...nodes.keys()] }] });
  const attributes = { body: "body", legs: times(count, (at) => ({ top: `top${at}`, foot: `foot${at}` })) };
  const feet = { type: "ground-legs", attributes, inputs: { pose: "rest.pose" } };
  return { [CHARACTER]: model.glb(), [GRAPH]: graphText(tree({ rest: { type: "bind-pose" }, feet }, "feet.pose")) };
}

/** Motion Matching on takes of one length, which wander at 1 m/s. Each tag has a stretch of the first. */
export function takes(count: number, seconds: number, tagCount = 0): Files {
  const model = characterModel();
  const keyTimes = times(seconds + 1, (second) => second);
  const values = keyTimes.flatMap((time) => [5 * Math.sin(time / 7), 0, time]);
  model.clip("take", [{ node: 0, path: "translation", times: keyTimes, values }]);
  const tags = times(tagCount, (at) => `tag${at}`);
  const events = tags.map((name, at) => ({ name, time: at, end: at + 1 }));
  const clips = numbered(count, (at) => ({ animation: "take", events: at === 0 ? events : [] }));
  const listed = Object.keys(clips).map((clip) => ({ clip }));
  const attributes = { clips: listed, tags, hip: "hips", leftFoot: "leftFoot", rightFoot: "rightFoot" };
  const root = tree({ match: { type: "motion-matching", attributes, inputs: { velocity: [0, 0, 1] } } }, "match.pose");
  return { [CHARACTER]: model.glb(), [GRAPH]: graphText(root, { clips, rootMotion: { joint: "root" } }) };
}

// Different files with the same names, for the monkey to drop.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { type Document, NodeIO } from "@gltf-transform/core";
import { startDrop } from "../../e2e/support/drop.ts";
import { MANNEQUIN } from "../../e2e/support/fixtures.ts";
import { bvhText, fbxText } from "../fuzz/testing/helpers.js";
import type { Hands } from "./hands.ts";

const FOLDER = "test-results/monkey/models";
/** The samples' character, the character and the clip file of the graph with every node, and a name that is new. */
const NAMES = ["mannequin", "hero", "giant", "Walk"];

const copyOf = (source: string) => async (path: string) => copyFileSync(source, path);

const changedMannequin = (change: (model: Document) => void) => async (path: string) => {
  const io = new NodeIO();
  const model = await io.read(MANNEQUIN);
  change(model);
  await io.write(path, model);
};

const onlyClip = (name: string) =>
  changedMannequin((model) => {
    for (const mesh of model.getRoot().listMeshes()) mesh.dispose();
    for (const clip of model.getRoot().listAnimations()) if (clip.getName() !== name) clip.dispose();
  });

const holding = (content: string | Uint8Array) => async (path: string) => writeFileSync(path, content);
const bvhFrames = [0, 10, 20].map((step) => [0, 100, step, 0, 0, 0, step, 0, 0, 0, step, 0]);

/** One with an extension keeps it, and takes the name of a .glb once it is converted. */
const MODELS = {
  "text.fbx": holding(fbxText()),
  "capture.bvh": holding(bvhText({ frames: bvhFrames })),
  mannequin: copyOf(MANNEQUIN),
  "mannequin-again": changedMannequin((model) => model.getRoot().listAnimations().at(-1)!.setName("Renamed")),
  tailed: copyOf("public/samples/mannequin-tailed.glb"),
  hero: copyOf("fixtures/0.1.0/models/hero.glb"),
  giant: copyOf("fixtures/0.1.0/models/giant.glb"),
  "walk-only": onlyClip("Walk"),
  "run-only": onlyClip("Run"),
};

export async function dropNamesake({ page, dice, log }: Hands): Promise<void> {
  const [model, write] = dice.pick(Object.entries(MODELS));
  const name = dice.pick(NAMES) + (extname(model) || ".glb");
  log.push(`drop ${model} as ${name}`);
  const path = resolve(FOLDER, model, name);
  mkdirSync(resolve(FOLDER, model), { recursive: true });
  await write(path);
  await startDrop(page, [path]);
}

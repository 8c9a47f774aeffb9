// Different files with the same names, for the monkey to drop.
import { copyFileSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Document, NodeIO } from "@gltf-transform/core";
import { startDrop } from "../../e2e/support/drop.ts";
import { MANNEQUIN } from "../../e2e/support/fixtures.ts";
import type { Hands } from "./hands.ts";

const FOLDER = "test-results/monkey/models";
/** The samples' character, the character and the clip file of the graph with every node, and a name that is new. */
const NAMES = ["mannequin.glb", "hero.glb", "giant.glb", "Walk.glb"];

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

const MODELS = {
  mannequin: copyOf(MANNEQUIN),
  "mannequin-again": changedMannequin((model) => model.getRoot().listAnimations().at(-1)!.setName("Renamed")),
  tailed: copyOf("public/samples/mannequin-tailed.glb"),
  hero: copyOf("fixtures/0.1.0/models/hero.glb"),
  giant: copyOf("fixtures/0.1.0/models/giant.glb"),
  "walk-only": onlyClip("Walk"),
  "run-only": onlyClip("Run"),
};

export async function dropNamesake({ page, dice, log }: Hands): Promise<void> {
  const [[model, write], name] = [dice.pick(Object.entries(MODELS)), dice.pick(NAMES)];
  log.push(`drop ${model} as ${name}`);
  const path = resolve(FOLDER, model, name);
  mkdirSync(resolve(FOLDER, model), { recursive: true });
  await write(path);
  await startDrop(page, [path]);
}

// All that a game needs for the knight's combo, his lunge and his choice of sword.
import { loadGraph } from "@animgraph/runtime/load";
import { bindModel } from "@animgraph/runtime/three";
import type { Vector3 } from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Input {
  readonly attacks: boolean;
  readonly isTwoHanded: boolean;
  /** Where the lunge should end. */
  readonly target: Vector3;
}

export async function spawnKnight(graphFile: string, loader: GLTFLoader) {
  const { graph, character } = await loadGraph(graphFile);
  const gltf = await loader.parseAsync(character.bytes.buffer, "");
  const knight = graph.createInstance();
  const model = bindModel(knight, gltf);

  function update(seconds: number, { attacks, isTwoHanded, target }: Input) {
    knight.useClipSet(isTwoHanded ? "two-handed" : undefined);
    knight.set("target", target.toArray());
    if (attacks) knight.set("attack", true);
    knight.update(seconds);
    model.applyRootMotion();
    model.applyPose();
  }

  return { knight, gltf, root: model.root, update };
}

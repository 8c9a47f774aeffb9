import { expect } from "vitest";
import { turn } from "../../gltf/testing/model-file.ts";
import { crowdEngines, drawnMember } from "./crowds.ts";
import { skinEngines } from "./engines.ts";

/** The largest distance between like vertices of two lists of meshes. Binding a model may reorder its meshes. */
export function millimetresApart(actual, expected) {
  expect(actual.length).toBeGreaterThan(0);
  expect(actual).toHaveLength(expected.length);
  const gap = (ours, theirs) =>
    ours.length === theirs.length
      ? ours.reduce(
          (most, point, at) => Math.max(most, Math.hypot(...point.map((part, axis) => part - theirs[at][axis]))),
          0,
        )
      : Infinity;
  const farthest = (from, to) => Math.max(...from.map((mesh) => Math.min(...to.map((other) => gap(mesh, other)))));
  return 1000 * Math.max(farthest(actual, expected), farthest(expected, actual));
}

export function step(instance, binding, dt) {
  instance.update(dt);
  binding.applyRootMotion();
  binding.applyPose();
}

/** How far any vertex is under a binding from where the engine itself skins it, in millimetres. */
export async function compareSkins(bytes, graph, engines = skinEngines) {
  let most = 0;
  for (const engine of engines) {
    const drawn = [];
    for (const route of ["bindModel", "plainly"]) {
      const instance = graph.createInstance();
      const binding = (await engine.load(bytes)).bind(instance, route);
      engine.mount(binding.root, { t: [1, 2, 3], r: turn(70, [1, 2, 3]), s: 1.5 });
      for (const dt of [0.3, 0.4]) step(instance, binding, dt);
      drawn.push(engine.drawnVertices(binding.root));
    }
    most = Math.max(most, millimetresApart(...drawn));
  }
  return most;
}

/** The same for a member of a crowd, which shows the morph weights that the model has. */
export async function compareCrowds(bytes, graph, engines = crowdEngines) {
  let most = 0;
  for (const engine of engines) {
    const crowd = (await engine.load(bytes)).create(graph, { capacity: 3 });
    const [, member] = [crowd.add(), crowd.add(), crowd.add()];
    member.position.set(engine.xSign * 1, 2, 3);
    Object.assign(member, { heading: engine.xSign * 0.7, scale: 1.5 });
    const instance = graph.createInstance();
    const binding = (await engine.single.load(bytes)).bind(instance);
    const r = turn((engine.xSign * 0.7 * 180) / Math.PI, [0, 1, 0]);
    engine.single.mount(binding.root, { t: [engine.xSign * 1, 2, 3], r, s: 1.5 });
    for (const dt of [0.3, 0.4]) {
      crowd.update(dt);
      step(instance, binding, dt);
    }
    most = Math.max(
      most,
      millimetresApart(drawnMember(engine, crowd, member), engine.single.drawnVertices(binding.root)),
    );
  }
  return most;
}

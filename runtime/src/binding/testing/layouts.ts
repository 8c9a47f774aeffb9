// Small models of any layout, and their vertices by the formulas of the glTF specification.
import { Matrix4, Quaternion, Vector3 } from "three";
import { ModelFile, turn } from "../../gltf/testing/model-file.ts";

/** Every key of the clip "Move" holds these, so that the pose does not depend on the time. */
const posed = (node) => ({
  translation: [0.1 * node, 0.3, -0.2],
  rotation: turn(25 + 10 * node, [1, node, 2]),
  weights: [0.3 + 0.05 * node],
});
const restWeight = 0.125;
const offsets = [0, 0, 1, 0, 1, 0, 1, 0, 0];
const corners = (mesh, primitive) => [mesh, primitive, 0.5, 1, 0.2 * primitive, 0, 0, 1, 0.3 * mesh];
const inverseBind = (skin, slot) => new Matrix4().makeRotationX(0.3 * skin).setPosition(0.1, -0.2 * slot, 0);
const jointsOf = (vertex, count) => [vertex % count, (vertex + 1) % count];
const WEIGHTS = [0.75, 0.25];

/**
 * A layout is glTF's JSON, but for two things. A mesh lists its primitives in words: "skinned", "morphed", both or
 * "plain". `moved` and `morphed` list the nodes that the clip animates. A node with no transform gets one of its own.
 */
export function buildLayout({ nodes, meshes, skins = [], moved = [], morphed = [], ...rest }) {
  const placed = nodes.map((node, at) =>
    node.matrix ? node : { translation: [0.2, 0.1 * at, 0.3], rotation: turn(15 * at + 5, [at, 1, 1]), ...node },
  );
  const roots = [...nodes.keys()].filter((at) => !nodes.some(({ children }) => children?.includes(at)));
  const model = new ModelFile(placed, { scene: 0, scenes: [{ nodes: roots }], ...rest });
  const vectors = (values) => {
    const bound = (pick) => [0, 1, 2].map((axis) => pick(values[axis], values[axis + 3], values[axis + 6]));
    const bufferView = model.view(Float32Array.from(values));
    return model.accessor({ bufferView, count: 3, min: bound(Math.min), max: bound(Math.max) }, "VEC3");
  };
  model.json.meshes = meshes.map((primitives, mesh) => ({
    primitives: primitives.map((kind, primitive) => {
      const attributes = { POSITION: vectors(corners(mesh, primitive)) };
      if (kind.includes("skinned")) {
        const count = skins[nodes.find((node) => node.mesh === mesh).skin].joints.length;
        const bufferView = model.view(Uint8Array.from([0, 1, 2].flatMap((at) => [...jointsOf(at, count), 0, 0])));
        Object.assign(attributes, {
          JOINTS_0: model.accessor({ bufferView, componentType: 5121, count: 3 }, "VEC4"),
          WEIGHTS_0: model.accessor(
            Array(3)
              .fill([...WEIGHTS, 0, 0])
              .flat(),
            "VEC4",
          ),
        });
      }
      return { attributes, targets: kind.includes("morphed") ? [{ POSITION: vectors(offsets) }] : undefined };
    }),
    weights: primitives.some((kind) => kind.includes("morphed")) ? [restWeight] : undefined,
  }));
  model.json.skins = skins.map(({ isBound = true, ...skin }, index) => {
    if (!isBound) return skin;
    const bufferView = model.view(Float32Array.from(skin.joints.flatMap((_, at) => inverseBind(index, at).elements)));
    return { ...skin, inverseBindMatrices: model.accessor({ bufferView, count: skin.joints.length }, "MAT4") };
  });
  const track = (path) => (node) => ({
    node,
    path,
    times: [0, 1],
    values: [posed(node)[path], posed(node)[path]].flat(),
  });
  model.clip("Move", [
    ...moved.map(track("translation")),
    ...moved.map(track("rotation")),
    ...morphed.map(track("weights")),
  ]);

  function globalOf(index) {
    const {
      matrix,
      translation,
      rotation,
      scale = [1, 1, 1],
    } = { ...placed[index], ...(moved.includes(index) && posed(index)) };
    const local = matrix
      ? new Matrix4().fromArray(matrix)
      : new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
    const parent = nodes.findIndex(({ children }) => children?.includes(index));
    return parent < 0 ? local : globalOf(parent).multiply(local);
  }
  function place(point, vertex, node, isSkinned) {
    if (!isSkinned) return point.applyMatrix4(globalOf(node));
    const { skin } = nodes[node];
    const { joints, isBound = true } = skins[skin];
    return jointsOf(vertex, joints.length).reduce((sum, slot, at) => {
      const bound = isBound ? point.clone().applyMatrix4(inverseBind(skin, slot)) : point.clone();
      return sum.addScaledVector(bound.applyMatrix4(globalOf(joints[slot])), WEIGHTS[at]);
    }, new Vector3());
  }
  const shown = [...model.json.scenes[model.json.scene ?? 0].nodes];
  for (const node of shown) shown.push(...(nodes[node].children ?? []));
  const verticesOf = (animated) =>
    shown.flatMap((node) =>
      (meshes[nodes[node].mesh] ?? []).map((kind, primitive) => {
        const [weight] = animated.includes(node) ? posed(node).weights : (nodes[node].weights ?? [restWeight]);
        return [0, 1, 2].map((vertex) => {
          const point = new Vector3().fromArray(corners(nodes[node].mesh, primitive), 3 * vertex);
          if (kind.includes("morphed")) point.addScaledVector(new Vector3().fromArray(offsets, 3 * vertex), weight);
          return place(point, vertex, node, kind.includes("skinned")).toArray();
        });
      }),
    );
  // A crowd shows the morph weights that the model rests with.
  return { bytes: model.glb(), vertices: verticesOf(morphed), crowdVertices: verticesOf([]) };
}

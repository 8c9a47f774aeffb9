// Each engine's crowd behind one face. `drawn` does what the vertex shader does, from what the engine was handed.
import { createCrowd as inBabylon } from "@animgraph/runtime/babylon";
import { createCrowd as inThree } from "@animgraph/runtime/three";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 as BabylonVector } from "@babylonjs/core/Maths/math.vector.js";
import { Matrix4, PerspectiveCamera, Vector3 } from "three";
import { POSE_ROWS_AT, TINTS_AT } from "../crowd/placements.ts";
import { engines, loadInBabylon, loadInThree } from "./engines.ts";

function skin({ count, positionOf, jointOf, weightOf }, texture, row, world) {
  const [matrix, start] = [new Matrix4(), 4 * row * texture.width];
  return Array.from({ length: count }, (_, vertex) => {
    const sum = new Vector3();
    let w = 0;
    for (let part = 0; part < 4; part++) {
      matrix.fromArray(texture.data, start + 16 * jointOf(vertex, part));
      sum.addScaledVector(positionOf(vertex).applyMatrix4(matrix), weightOf(vertex, part));
      w += weightOf(vertex, part);
    }
    // The GPU divides by w, which is not 1 where a file's weights do not add up.
    return sum.divideScalar(w).applyMatrix4(world).toArray();
  });
}

function babylon(rightHanded) {
  const xSign = rightHanded ? 1 : -1;
  const name = `Babylon.js, ${rightHanded ? "right" : "left"}-handed`;
  return {
    name,
    xSign,
    /** The same engine, for a model that is bound by its nodes. */
    single: engines.find((engine) => engine.name === `${name}, original`),
    async load(bytes) {
      const model = await loadInBabylon(bytes, rightHanded);
      const { scene } = model;
      scene.getEngine().getCaps().maxTextureSize = 4096;
      return {
        create: (graph, options) => inBabylon(graph, model, options),
        /** At the origin, looking along +Z, with a right angle from side to side. */
        makeCamera() {
          const camera = new TargetCamera("camera", BabylonVector.Zero(), scene);
          camera.setTarget(new BabylonVector(0, 0, 1));
          return Object.assign(camera, { fov: Math.PI / 2, fovMode: TargetCamera.FOVMODE_HORIZONTAL_FIXED });
        },
        census: () => [scene.meshes, scene.geometries, scene.skeletons, scene.textures].map(({ length }) => length),
      };
    },
    // An empty mesh draws one instance of size 0.
    countOf: (mesh) => (mesh._thinInstanceDataStorage.matrixData[5] ? mesh.thinInstanceCount : 0),
    /** Does what the engine does before a camera draws the meshes. */
    drawWith(_, camera) {
      const scene = camera.getScene();
      scene.onBeforeCameraRenderObservable.notifyObservers(camera);
      scene.onBeforeRenderTargetsRenderObservable.notifyObservers(scene);
    },
    /** Reports each run of rows that goes to the GPU, and gives what draws a frame. */
    watchUploads(crowd, camera, onRows) {
      const engine = camera.getEngine();
      engine.getCaps().textureFloat = true;
      engine.updateTextureData = (_texture, _data, _x, first, _width, count) => onRows(first, count);
      return () => this.drawWith(crowd, camera);
    },
    tintOf: (mesh, index) =>
      [0, 1, 2].map((part) => mesh._userThinInstanceBuffersStorage.data.instanceColor[4 * index + part]),
    textureOf(mesh) {
      const { width, height, _bufferView: data } = mesh.bakedVertexAnimationManager.texture.getInternalTexture();
      return { width, height, data };
    },
    drawn(mesh, index) {
      const positions = mesh.getPositionData(false, true);
      const [joints, weights] = ["matricesIndices", "matricesWeights"].map((kind) => mesh.getVerticesData(kind));
      const vertices = {
        count: positions.length / 3,
        positionOf: (vertex) => new Vector3().fromArray(positions, 3 * vertex),
        jointOf: (vertex, part) => joints[4 * vertex + part],
        weightOf: (vertex, part) => weights[4 * vertex + part],
      };
      const row = mesh._userThinInstanceBuffersStorage.data.bakedVertexAnimationSettingsInstanced[4 * index];
      const world = new Matrix4()
        .makeScale(xSign, 1, 1)
        .multiply(new Matrix4().fromArray(mesh.computeWorldMatrix(true).m))
        .multiply(new Matrix4().fromArray(mesh._thinInstanceDataStorage.matrixData, 16 * index));
      return skin(vertices, this.textureOf(mesh), row, world);
    },
  };
}

const idleRenderer = { initTexture() {}, copyTextureToTexture() {} };

function uniformsOf(mesh) {
  const shader = { uniforms: {}, vertexShader: "" };
  mesh.material.onBeforeCompile(shader);
  return shader.uniforms;
}

const three = {
  name: "three.js",
  xSign: 1,
  single: engines.find((engine) => engine.name === "three.js, original"),
  async load(bytes) {
    const model = await loadInThree(bytes);
    return {
      create(graph, options) {
        const crowd = inThree(graph, model, options);
        model.scene.add(...crowd.meshes);
        return crowd;
      },
      makeCamera: () => new PerspectiveCamera(90).rotateY(Math.PI),
      census: () => model.scene.children.length,
    };
  },
  countOf: (mesh) => mesh.count,
  tintOf(mesh, index) {
    const { data, width } = uniformsOf(mesh).crowdPlaces.value.image;
    return [0, 1, 2].map((part) => data[4 * (TINTS_AT * width + index) + part]);
  },
  textureOf: (mesh) => uniformsOf(mesh).crowdPoses.value.image,
  watchUploads(crowd, camera, onRows) {
    const renderer = {
      ...idleRenderer,
      copyTextureToTexture: (_from, _to, { min, max }) => onRows(min.y, max.y - min.y),
    };
    return () => this.drawWith(crowd, camera, renderer);
  },
  drawWith(crowd, camera, renderer: object = idleRenderer) {
    camera.updateMatrixWorld();
    for (let index = 0; index < crowd.meshes.length; index++)
      crowd.meshes[index].onBeforeRender(renderer, undefined, camera);
  },
  drawn(mesh, index) {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    const vertices = {
      count: position.count,
      positionOf: (vertex) => mesh.getVertexPosition(vertex, new Vector3()),
      jointOf: (vertex, part) => skinIndex[`get${"XYZW"[part]}`](vertex),
      weightOf: (vertex, part) => skinWeight[`get${"XYZW"[part]}`](vertex),
    };
    const { data, width } = uniformsOf(mesh).crowdPlaces.value.image;
    const row = data[4 * (POSE_ROWS_AT * width + index)];
    return skin(vertices, this.textureOf(mesh), row, new Matrix4().fromArray(data, 16 * index));
  },
};

export const crowdEngines = [babylon(true), babylon(false), three];

/** The meshes that draw a member, and its number among their instances if none before it is culled. */
export function meshesOf(crowd, member) {
  const columns = Math.ceil(crowd.capacity / 4096);
  const [cell, parts] = [crowd.members.indexOf(member), crowd.meshes.length / columns];
  const first = (cell % columns) * parts;
  return { meshes: crowd.meshes.slice(first, first + parts), index: Math.floor(cell / columns) };
}

/** For each mesh, a member's vertices in glTF's world space. */
export function drawnMember(engine, crowd, member) {
  const { meshes, index } = meshesOf(crowd, member);
  return meshes.map((mesh) => (index < engine.countOf(mesh) ? engine.drawn(mesh, index) : []));
}

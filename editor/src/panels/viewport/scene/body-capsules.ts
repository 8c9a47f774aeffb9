import type { BodyReadings } from "@animgraph/runtime/authoring";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Stance } from "../../../state/world/root-mover.ts";
import { OVERLAY_GROUP } from "./skeleton-overlay.ts";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";

const SIDES = 28;
const RINGS_PER_END = 9;

const VERTEX = `
attribute vec3 position;
attribute vec2 uv;
attribute vec4 start;
attribute vec4 end;
attribute vec4 paint;
uniform mat4 world;
uniform mat4 view;
uniform mat4 projection;
varying vec3 normalInView;
varying vec3 pointInView;
varying vec4 tint;
void main() {
  vec3 span = end.xyz - start.xyz;
  vec3 along = length(span) > 1e-6 ? normalize(span) : vec3(0.0, 1.0, 0.0);
  vec3 across = normalize(cross(along, abs(along.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  vec3 outward = mat3(across, along, cross(across, along)) * position;
  vec4 point = view * world * vec4(start.xyz + span * uv.x + outward * start.w, 1.0);
  normalInView = (view * world * vec4(outward, 0.0)).xyz;
  pointInView = point.xyz;
  tint = paint;
  gl_Position = projection * point;
}`;

// Like glass: clear where it faces the camera, and dense toward its outline.
const FRAGMENT = `
varying vec3 normalInView;
varying vec3 pointInView;
varying vec4 tint;
void main() {
  vec3 normal = normalize(normalInView);
  float facing = dot(normal, normalize(-pointInView));
  if (facing < 0.0) discard;
  float light = max(0.0, dot(normal, vec3(-0.35, 0.7, 0.62)));
  float rim = pow(1.0 - facing, 1.6);
  float alpha = mix(tint.a, 1.0, rim);
  vec3 color = tint.rgb * (0.7 + 0.3 * light) + 0.3 * (pow(light, 24.0) + rim * rim);
  gl_FragColor = vec4(min(color, 1.0) * alpha, alpha);
}`;

export type BodyLook = "animated" | "simulated" | "selected";

/** A colour, and how opaque the middle is. */
const PAINTS: Record<BodyLook, readonly number[]> = {
  animated: [0.1, 0.66, 0.86, 0.36],
  simulated: [0.95, 0.26, 0.58, 0.36],
  selected: [1, 0.72, 0.18, 0.62],
};

/** A ragdoll's bodies, as translucent capsules that show through the character. */
export class BodyCapsules {
  readonly #mesh: Mesh;

  constructor(world: TransformNode) {
    this.#mesh = createCapsule(world);
    this.hide();
  }

  hide(): void {
    this.#mesh.setEnabled(false);
  }

  /** `origin` is where the graph's world lies on the terrain. */
  show(bodies: readonly BodyReadings[], { x, y, z, yaw }: Stance, lookOf: (joint: string) => BodyLook): void {
    const mesh = this.#mesh;
    mesh.position.set(x, y, z);
    mesh.rotationQuaternion = Quaternion.RotationYawPitchRoll(yaw, 0, 0);
    // The selected body is drawn last, so that no other tints it.
    const isSelected = ({ name }: BodyReadings) => Number(lookOf(name) === "selected");
    const inOrder = bodies.toSorted((a, b) => isSelected(a) - isSelected(b));
    const attributes = {
      start: inOrder.flatMap(({ from, radius }) => [...from, radius]),
      end: inOrder.flatMap(({ to }) => [...to, 0]),
      paint: inOrder.flatMap(({ name }) => PAINTS[lookOf(name)]),
    };
    const isResized = mesh.thinInstanceCount !== bodies.length;
    // Babylon.js counts instances by their matrices, which the shader does without.
    if (isResized) mesh.thinInstanceSetBuffer("matrix", new Float32Array(16 * bodies.length), 16, true);
    for (const [kind, values] of Object.entries(attributes)) {
      if (isResized) mesh.thinInstanceSetBuffer(kind, Float32Array.from(values), 4, false);
      else mesh.thinInstancePartialBufferUpdate(kind, Float32Array.from(values), 0);
    }
    mesh.setEnabled(bodies.length > 0);
  }
}

/** A unit ball that is split at its equator. The shader takes each half to an end, which `uv` names. */
function createCapsule(world: TransformNode): Mesh {
  const [positions, ends, indices] = [[] as number[], [] as number[], [] as number[]];
  for (const end of [0, 1]) {
    for (let ring = 0; ring <= RINGS_PER_END; ring++) {
      const latitude = (Math.PI / 2) * (ring / RINGS_PER_END + end - 1);
      const first = positions.length / 3;
      for (let side = 0; side < SIDES; side++) {
        const [longitude, width] = [(2 * Math.PI * side) / SIDES, Math.cos(latitude)];
        positions.push(width * Math.cos(longitude), Math.sin(latitude), width * Math.sin(longitude));
        ends.push(end, 0);
        const [here, next] = [first + side, first + ((side + 1) % SIDES)];
        if (first > 0) indices.push(here - SIDES, next - SIDES, here, here, next - SIDES, next);
      }
    }
  }
  const scene = world.getScene();
  const source = { vertexSource: VERTEX, fragmentSource: FRAGMENT };
  const material = new ShaderMaterial("bodies", scene, source, {
    attributes: ["position", "uv", "start", "end", "paint"],
    uniforms: ["world", "view", "projection"],
    needAlphaBlending: true,
  });
  material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  material.backFaceCulling = false;
  const mesh = new Mesh("bodies", scene, world);
  mesh.setVerticesData("position", positions).setVerticesData("uv", ends);
  mesh.setIndices(indices);
  mesh.material = material;
  mesh.renderingGroupId = OVERLAY_GROUP;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.doNotSyncBoundingInfo = true;
  return mesh;
}

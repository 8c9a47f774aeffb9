import { DataTexture, FloatType, type Material, RGBAFormat, type Texture } from "three";
import type { Node } from "three/webgpu";
import { type Column, PLACE_TEXELS, POSE_ROWS_AT, TINTS_AT } from "../binding/crowd/placements.ts";
import type { skinningNode } from "./crowd-nodes.ts";

/** Stands in for the declarations that three.js's instancing and skinning code rely on. */
const SKINNING = `
const mat4 bindMatrix = mat4(1.0);
const mat4 bindMatrixInverse = mat4(1.0);
uniform highp sampler2D crowdPoses;
uniform highp sampler2D crowdPlaces;
vec4 crowdPlace(int section, int texel) {
  int rows = textureSize(crowdPlaces, 0).x;
  return texelFetch(crowdPlaces, ivec2(texel % rows, section + texel / rows), 0);
}
mat4 crowdMatrix() {
  int at = 4 * gl_InstanceID;
  return mat4(crowdPlace(0, at), crowdPlace(0, at + 1), crowdPlace(0, at + 2), crowdPlace(0, at + 3));
}
#define instanceMatrix crowdMatrix()
#define instanceColor crowdPlace(${TINTS_AT}, gl_InstanceID).rgb
vec4 crowdTexel(ivec2 at, int column) {
  return texelFetch(crowdPoses, at + ivec2(column, 0), 0);
}
mat4 getBoneMatrix(float joint) {
  ivec2 at = ivec2(4.0 * joint, crowdPlace(${POSE_ROWS_AT}, gl_InstanceID).x);
  return mat4(crowdTexel(at, 0), crowdTexel(at, 1), crowdTexel(at, 2), crowdTexel(at, 3));
}`;

type AnyMaterial = Material & { positionNode?: Node | null };

/**
 * Copies of materials that draw one column of a crowd. They read even an instance's matrix from a texture: members
 * join the list while a frame is drawn, and by then WebGLRenderer has uploaded the attributes.
 */
export class CrowdMaterials {
  readonly places: DataTexture;
  private readonly poses: Texture;
  /** By the material that each is a copy of. */
  private readonly copies = new Map<Material, AnyMaterial>();

  constructor(poses: Texture, { data }: Column) {
    this.poses = poses;
    this.places = new DataTexture(data, data.length / (4 * PLACE_TEXELS), PLACE_TEXELS, RGBAFormat, FloatType);
    this.places.needsUpdate = true;
  }

  copyOf(source: Material): Material {
    const known = this.copies.get(source);
    if (known) return known;
    const material: AnyMaterial = source.clone();
    material.defines = { ...source.defines, USE_SKINNING: "" };
    material.onBeforeCompile = (shader, renderer) => {
      source.onBeforeCompile(shader, renderer);
      shader.uniforms.crowdPoses = { value: this.poses };
      shader.uniforms.crowdPlaces = { value: this.places };
      shader.vertexShader = shader.vertexShader.replace("#include <skinning_pars_vertex>", SKINNING);
    };
    material.customProgramCacheKey = () =>
      `animgraph crowd ${material.positionNode?.id} ${source.customProgramCacheKey()}`;
    this.copies.set(source, material);
    return material;
  }

  /** Readies the copies for WebGPURenderer, which ignores their GLSL. */
  addNodes(makeNode: typeof skinningNode): void {
    for (const material of this.copies.values()) {
      material.positionNode = makeNode(this.poses, this.places, this.places.image.width, material.positionNode);
      material.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const material of this.copies.values()) material.dispose();
    this.places.dispose();
  }
}

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { EffectRenderer, EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector2, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Stance } from "../../../state/world/root-mover.ts";
import type { Terrain } from "../../../state/world/terrain.ts";
import type { Bounds } from "./bounds.ts";
import { KEY_DIRECTION } from "./studio-light.ts";
import "@babylonjs/core/Shaders/postprocess.vertex.js";
import "@babylonjs/core/Shaders/ShadersInclude/bonesDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/bonesVertex.js";

/** How far a shadow falls along X and Z for each metre of height. */
export const SHADOW_SLANT = new Vector2(KEY_DIRECTION.x, KEY_DIRECTION.z).scale(0.6);
const TEXTURE_SIZE = 192;

const TERRAIN_UNIFORMS = ["terrainShape", "terrainFrame"];

/** `Terrain.heightAt` for a shader, with the point and the height both as the scene has them. */
const GROUND_HEIGHT = `
uniform vec4 terrainShape;
uniform vec4 terrainFrame;
float groundHeight(vec2 point) {
  float period = terrainShape.y, top = terrainShape.z, rise = terrainShape.w;
  float z = terrainFrame.z + dot(point, terrainFrame.xy);
  float fromCrest = z - period * (0.25 + floor(z / period + 0.25));
  float height = clamp(terrainShape.x * (period * 0.25 - abs(fromCrest)), -top, top);
  return (rise > 0.0 ? floor(height / rise + 0.5) * rise : height) - terrainFrame.w;
}`;

function setTerrainUniforms(material: ShaderMaterial, { shape, period, top }: Terrain, anchor: Stance): void {
  material.setVector4("terrainShape", new Vector4(shape.gradient, period, top, shape.rise));
  material.setVector4(
    "terrainFrame",
    new Vector4(-Math.sin(anchor.yaw), Math.cos(anchor.yaw), anchor.z % period, anchor.y),
  );
}

// Flattens the character onto the floor along the light. Depth is height, so the lowest surface wins each texel.
const CASTER_VERTEX = `
attribute vec3 position;
uniform mat4 world;
uniform vec4 area;
uniform vec2 slant;
varying float height;
#include<bonesDeclaration>
${GROUND_HEIGHT}
void main() {
  mat4 finalWorld = world;
  #include<bonesVertex>
  vec3 point = (finalWorld * vec4(position, 1.0)).xyz;
  height = (point.y - groundHeight(point.xz)) / area.w;
  gl_Position = vec4((point.xz + slant * point.y - area.xy) / area.z, clamp(height * 0.25, -1.0, 1.0), 1.0);
}`;

// Red is what touches the floor, green what is near it, and blue all that casts a shadow.
const CASTER_FRAGMENT = `
varying float height;
void main() {
  float above = max(height, 0.0);
  gl_FragColor = vec4(exp(-above * 18.0), exp(-above * 5.0), exp(-above * 0.8), 1.0);
}`;

// Blurs each layer more than the one below, as a large light would: crisp at the feet and soft further out.
const SOFTEN_FRAGMENT = `
varying vec2 vUV;
uniform sampler2D casters;
void main() {
  float edge = 1.0 - smoothstep(0.3, 0.48, length(vUV - 0.5));
  vec3 cover = vec3(0.0);
  if (edge > 0.0) {
    for (int tap = 0; tap < 12; tap++) {
      float angle = float(tap) * 2.39996;
      vec2 offset = vec2(cos(angle), sin(angle)) * (float(tap) + 0.5) / 12.0;
      cover.r += textureLod(casters, vUV + offset * 0.008, 0.0).r;
      cover.g += textureLod(casters, vUV + offset * 0.02, 1.0).g;
      cover.b += textureLod(casters, vUV + offset * 0.04, 2.0).b;
    }
  }
  vec3 light = 1.0 - cover / 12.0 * vec3(0.9, 0.6, 0.6);
  gl_FragColor = vec4(vec3((1.0 - light.r * light.g * light.b) * edge), 1.0);
}`;

/** The character's shadow on the floor. Its cost does not grow with the viewport, which suits software rendering. */
export class GroundShadow {
  /** Darkness from 0 to 1, over `area`. */
  readonly texture: RenderTargetTexture;
  /** The X and Z of the shadow's middle, its half width, and the character's size. */
  readonly area = new Vector4(0, 0, 1, 1);
  readonly #casters: RenderTargetTexture;
  readonly #material: ShaderMaterial;
  readonly #soften: EffectWrapper;
  readonly #renderer: EffectRenderer;

  /** The scene must have its camera already. */
  constructor(scene: Scene, onChange: () => void) {
    this.texture = new RenderTargetTexture("shadow", TEXTURE_SIZE, scene, { generateDepthBuffer: false });
    this.texture.wrapU = Constants.TEXTURE_CLAMP_ADDRESSMODE;
    this.texture.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
    this.#casters = new RenderTargetTexture("shadow casters", TEXTURE_SIZE, scene, { generateMipMaps: true });
    this.#casters.clearColor = new Color4(0, 0, 0, 1);
    // A camera's targets are drawn after skeletons are prepared. The scene's would show the frame before.
    scene.activeCamera?.customRenderTargets.push(this.#casters);

    const source = { vertexSource: CASTER_VERTEX, fragmentSource: CASTER_FRAGMENT };
    const inputs = { attributes: ["position"], uniforms: ["world", "area", "slant", ...TERRAIN_UNIFORMS] };
    this.#material = new ShaderMaterial("shadow caster", scene, source, inputs);
    this.#material.backFaceCulling = false;
    // The scene counts as ready without this material.
    this.#material.onCompiled = onChange;
    this.#material.setVector4("area", this.area).setVector2("slant", SHADOW_SLANT);

    const engine = scene.getEngine();
    this.#renderer = new EffectRenderer(engine);
    this.#soften = new EffectWrapper({ engine, fragmentShader: SOFTEN_FRAGMENT, samplerNames: ["casters"] });
    this.#soften.onApplyObservable.add(() => this.#soften.effect.setTexture("casters", this.#casters));
    this.#casters.onAfterUnbindObservable.add(() => this.#renderer.render(this.#soften, this.texture));
  }

  isReady(): boolean {
    return this.#soften.isReady();
  }

  setCasters(meshes: AbstractMesh[]): void {
    // Disposing of a mesh does not take it off this material's list, which would keep every former character.
    this.#casters.setMaterialForRendering(this.#casters.renderList ?? [], undefined);
    this.#casters.renderList = meshes;
    this.#casters.setMaterialForRendering(meshes, this.#material);
  }

  /** `centre` is where the character's middle is now. */
  cover({ size }: Bounds, centre: { x: number; y: number; z: number }): void {
    this.area.set(centre.x + SHADOW_SLANT.x * centre.y, centre.z + SHADOW_SLANT.y * centre.y, size, size);
  }

  fallOn(terrain: Terrain, anchor: Stance): void {
    setTerrainUniforms(this.#material, terrain, anchor);
  }

  dispose(): void {
    this.#soften.dispose();
    this.#renderer.dispose();
  }
}

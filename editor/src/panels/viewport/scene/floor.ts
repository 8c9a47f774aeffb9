import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Stance } from "../../../state/world/root-mover.ts";
import type { Terrain } from "../../../state/world/terrain.ts";
import type { Bounds } from "./bounds.ts";
import { type GroundShadow, SHADOW_SLANT } from "./ground-shadow.ts";
import type { Palette } from "./palette.ts";
import { shapeAsTerrain } from "./terrain-mesh.ts";

/** How far the floor reaches, in sizes of the character. */
const REACH = 2.6;
/** Half the width of what is drawn of a climb, in the same unit. Its cut sides show its profile. */
const HALF_WIDTH = 0.42;

const VARYINGS = `
varying vec2 fromCentre;
varying vec2 cell;
varying vec2 shadowUV;
varying vec2 toEdges;
varying vec3 facing;`;

const VERTEX = `
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
uniform mat4 world;
uniform mat4 viewProjection;
uniform vec4 shadowArea;
uniform vec2 slant;
uniform vec3 disc;
uniform vec3 grid;
${VARYINGS}
void main() {
  vec4 point = world * vec4(position, 1.0);
  fromCentre = (point.xz - disc.xy) / disc.z;
  cell = (grid.xy + position.xz) / grid.z;
  shadowUV = (point.xz + slant * point.y - shadowArea.xy) / shadowArea.z * 0.5 + 0.5;
  toEdges = uv;
  facing = normal;
  gl_Position = viewProjection * point;
}`;

const FRAGMENT = `
uniform sampler2D shadow;
uniform vec3 lineColor;
uniform float shadowStrength;
uniform float glow;
uniform vec2 relief;
${VARYINGS}

// Lines a pixel wide, which fade out before they crowd into a moire. Steps have their edges for cross lines.
float lines(vec2 at) {
  vec2 perPixel = max(fwidth(at), 1e-6);
  vec2 line = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
  line *= 1.0 - smoothstep(0.08, 0.4, perPixel);
  return max(line.x, line.y * (1.0 - relief.y));
}

void main() {
  float fade = 1.0 - smoothstep(0.0, 1.0, length(fromCentre));
  float grid = max(lines(cell) * 0.34, lines(cell * 4.0) * 0.12 * fade) * fade;
  float cover = grid + glow * pow(fade, 8.0);
  float dark = texture2D(shadow, shadowUV).r * shadowStrength;
  if (abs(facing.x) > 0.5) {
    float depth = toEdges.y * toEdges.y * fade;
    cover = 0.12 * depth + 0.7 * fade * (1.0 - min(toEdges.x / (1.5 * fwidth(toEdges.x)), 1.0));
    dark = 0.4 * shadowStrength * depth;
  } else if (relief.x > 0.0) {
    vec2 edges = 1.0 - min(abs(toEdges) / (1.3 * fwidth(toEdges)), 1.0);
    vec2 hollows = step(toEdges, vec2(0.0)) * exp(-abs(toEdges) * 9.0);
    vec2 ridges = edges * (0.25 + 0.35 * step(0.0, toEdges));
    cover = min(cover + (0.26 * fade + max(ridges.x, ridges.y)) * fade, 1.0);
    float shade = 0.5 * (1.0 - facing.y) + 0.4 * max(hollows.x, hollows.y) * relief.y;
    dark = 1.0 - (1.0 - dark) * (1.0 - shade * shadowStrength * 0.7 * fade * fade);
  }
  if (fade <= 0.0) discard;
  gl_FragColor = vec4(lineColor * cover * (1.0 - dark), cover + dark - cover * dark);
}`;

const UNIFORMS = ["shadowArea", "slant", "disc", "grid", "lineColor", "shadowStrength", "glow", "relief"];

/** The terrain, as a grid that fades into the backdrop and takes the character's shadow. */
export class Floor {
  /** Metres between strong lines: 1, unless the character is far from a person's size. */
  spacing = 1;
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  #reach = 1;
  #halfWidth = 1;
  #shaped: Terrain | undefined;

  constructor(world: TransformNode, shadow: GroundShadow) {
    const scene = world.getScene();
    this.#material = new ShaderMaterial(
      "floor",
      scene,
      { vertexSource: VERTEX, fragmentSource: FRAGMENT },
      {
        attributes: ["position", "normal", "uv"],
        uniforms: ["world", "viewProjection", ...UNIFORMS],
        samplers: ["shadow"],
        needAlphaBlending: true,
      },
    );
    this.#material.setTexture("shadow", shadow.texture).setVector4("shadowArea", shadow.area);
    this.#material.setVector2("slant", SHADOW_SLANT);
    this.#mesh = new Mesh("floor", scene, { parent: world });
    this.#mesh.material = this.#material;
    this.#mesh.alwaysSelectAsActiveMesh = true;
    // Before the character's own transparent parts, such as hair.
    this.#mesh.alphaIndex = 0;
  }

  setPalette({ grid, isDark }: Palette): void {
    this.#material.setColor3("lineColor", Color3.FromArray(grid));
    // On a dark floor a shadow shows only inside a pool of light.
    this.#material.setFloat("glow", isDark ? 0.24 : 0.05).setFloat("shadowStrength", isDark ? 0.95 : 0.62);
  }

  fit({ centre, size }: Bounds): void {
    this.spacing = 10 ** Math.round(Math.log10(size / 2.5));
    this.#material.setVector3("disc", new Vector3(centre.x, centre.z, size * REACH));
    this.#reach = size * REACH + Math.hypot(centre.x, centre.z);
    this.#halfWidth = size * HALF_WIDTH + Math.hypot(centre.x, centre.z);
    this.#shaped = undefined;
  }

  /** The terrain and the grid repeat, so a short piece is kept under the anchor, which keeps the shader precise. */
  show(terrain: Terrain, { x, z }: Stance): void {
    if (terrain !== this.#shaped) this.#shape(terrain);
    const start = terrain.top > 0 ? Math.floor(z / terrain.period) * terrain.period : z;
    this.#mesh.position.set(x, 0, start);
    this.#material.setVector3("grid", new Vector3(x % this.spacing, start % this.spacing, this.spacing));
  }

  #shape(terrain: Terrain) {
    this.#shaped = terrain;
    // A flat floor lets what is below it show. Any other is solid, or its far steps would show through the near ones.
    const isSolid = terrain.top > 0;
    shapeAsTerrain(this.#mesh, terrain, this.#reach, isSolid ? this.#halfWidth : this.#reach);
    const material = this.#material;
    material.alphaMode = isSolid ? Constants.ALPHA_DISABLE : Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    material.forceDepthWrite = isSolid;
    material.backFaceCulling = isSolid;
    material.setVector2("relief", { x: Number(isSolid), y: Number(terrain.shape.rise > 0) });
  }
}

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Bounds } from "./bounds.ts";
import type { GroundShadow } from "./ground-shadow.ts";
import type { Palette } from "./palette.ts";
import type { Anchor } from "./travel.ts";

/** How far the floor reaches, in sizes of the character. */
const REACH = 2.6;

const VERTEX = `
attribute vec3 position;
uniform mat4 world;
uniform mat4 viewProjection;
uniform vec4 shadowArea;
uniform vec4 anchor;
uniform float spacing;
varying vec2 fromCentre;
varying vec2 cell;
varying vec2 shadowUV;
void main() {
  vec4 point = world * vec4(position, 1.0);
  fromCentre = position.xz;
  cell = (anchor.xy + point.x * vec2(anchor.z, -anchor.w) + point.z * anchor.wz) / spacing;
  shadowUV = (point.xz - shadowArea.xy) / shadowArea.z * 0.5 + 0.5;
  gl_Position = viewProjection * point;
}`;

const FRAGMENT = `
uniform sampler2D shadow;
uniform vec3 lineColor;
uniform float shadowStrength;
uniform float glow;
varying vec2 fromCentre;
varying vec2 cell;
varying vec2 shadowUV;

// Lines a pixel wide, which fade out before they crowd into a moire.
float lines(vec2 at) {
  vec2 perPixel = fwidth(at);
  vec2 line = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
  line *= 1.0 - smoothstep(0.08, 0.4, perPixel);
  return max(line.x, line.y);
}

void main() {
  float fade = 1.0 - smoothstep(0.0, 1.0, length(fromCentre));
  float grid = max(lines(cell) * 0.34, lines(cell * 4.0) * 0.12 * fade) * fade;
  float cover = grid + glow * pow(fade, 8.0);
  float dark = texture2D(shadow, shadowUV).r * shadowStrength;
  gl_FragColor = vec4(lineColor * cover * (1.0 - dark), cover + dark - cover * dark);
}`;

/** A grid that fades into the backdrop, and takes the character's shadow. */
export class Floor {
  /** Metres between strong lines: 1, unless the character is far from a person's size. */
  spacing = 1;
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  readonly #anchor = new Vector4(0, 0, 1, 0);

  constructor(scene: Scene, shadow: GroundShadow) {
    const uniforms = [
      "world",
      "viewProjection",
      "shadowArea",
      "anchor",
      "spacing",
      "lineColor",
      "shadowStrength",
      "glow",
    ];
    const source = { vertexSource: VERTEX, fragmentSource: FRAGMENT };
    const inputs = { attributes: ["position"], uniforms, samplers: ["shadow"], needAlphaBlending: true };
    this.#material = new ShaderMaterial("floor", scene, source, inputs);
    this.#material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    this.#material.backFaceCulling = false;
    this.#material.setTexture("shadow", shadow.texture).setVector4("shadowArea", shadow.area);
    this.#material.setVector4("anchor", this.#anchor).setFloat("spacing", this.spacing);
    this.#mesh = CreateGround("floor", { width: 2, height: 2 }, scene);
    this.#mesh.material = this.#material;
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
    this.#material.setFloat("spacing", this.spacing);
    this.#mesh.position.set(centre.x, 0, centre.z);
    this.#mesh.scaling.setAll(size * REACH);
  }

  /** The grid repeats, so only the remainder of the distance travelled goes to the shader, which keeps it precise. */
  slideTo({ x, z, yaw }: Anchor): void {
    this.#anchor.set(x % this.spacing, z % this.spacing, Math.cos(yaw), Math.sin(yaw));
  }
}

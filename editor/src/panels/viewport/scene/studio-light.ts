import { Constants } from "@babylonjs/core/Engines/constants.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CubeMapToSphericalPolynomialTools } from "@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Materials/Textures/baseTexture.polynomial.js";

/** The way the key light shines: down, from in front of the character's right shoulder. */
export const KEY_DIRECTION = new Vector3(0.2, -0.8, -0.62).normalize();

const FACE_SIZE = 16;
const GROUND = new Color3(0.07, 0.065, 0.06);
const SKY = new Color3(0.55, 0.59, 0.68);

/** A warm key light, a cool rim light, and a soft surround for fill and for metals to reflect. */
export function lightStudio(scene: Scene): void {
  const key = new DirectionalLight("key", KEY_DIRECTION, scene);
  key.diffuse = new Color3(1, 0.95, 0.88);
  key.intensity = 2.3;

  const rim = new DirectionalLight("rim", new Vector3(-0.85, -0.3, 0.3), scene);
  rim.diffuse = new Color3(0.7, 0.82, 1);
  rim.intensity = 2;

  scene.environmentTexture = createSurround(scene);
  scene.imageProcessingConfiguration.toneMappingEnabled = true;
  scene.imageProcessingConfiguration.toneMappingType = ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL;
}

/** A gradient from floor to sky. It is so smooth that plain mipmaps serve for rough reflections. */
function createSurround(scene: Scene): RawCubeTexture {
  const side = createFace((_, v) => -v);
  const up = createFace(() => 1);
  const down = createFace(() => -1);
  const format = Constants.TEXTUREFORMAT_RGBA;
  const type = Constants.TEXTURETYPE_UNSIGNED_BYTE;
  const texture = new RawCubeTexture(scene, [side, side, up, down, side, side], FACE_SIZE, format, type, true);
  texture.gammaSpace = false;
  const faces = { left: side, right: side, front: side, back: side, up, down };
  const cube = { ...faces, size: FACE_SIZE, format, type, gammaSpace: false };
  texture.sphericalPolynomial = CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial(cube);
  return texture;
}

/** `height` gives the Y of the point on the cube at face coordinates from -1 to 1. */
function createFace(height: (u: number, v: number) => number): Uint8Array {
  const pixels = new Uint8Array(FACE_SIZE * FACE_SIZE * 4);
  const coordinate = (texel: number) => ((texel + 0.5) / FACE_SIZE) * 2 - 1;
  for (let index = 0; index < FACE_SIZE * FACE_SIZE; index++) {
    const u = coordinate(index % FACE_SIZE);
    const v = coordinate(Math.floor(index / FACE_SIZE));
    const elevation = height(u, v) / Math.hypot(u, v, 1);
    const { r, g, b } = Color3.Lerp(GROUND, SKY, elevation / 2 + 0.5).scale(255);
    pixels.set([r, g, b, 255], index * 4);
  }
  return pixels;
}

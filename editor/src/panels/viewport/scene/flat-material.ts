import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Shaders/ShadersInclude/instancesDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/instancesVertex.js";

const VERTEX = `
attribute vec3 position;
attribute vec4 color;
uniform mat4 viewProjection;
uniform vec3 tint;
varying vec4 paint;
#include<instancesDeclaration>
void main() {
  #include<instancesVertex>
  paint = vec4(tint * color.rgb * color.a, color.a);
  gl_Position = viewProjection * finalWorld * vec4(position, 1.0);
}`;

const FRAGMENT = `
varying vec4 paint;
void main() {
  gl_FragColor = paint;
}`;

/** For overlays: the vertex colours times the uniform `tint`, whatever the light. */
export function createFlatMaterial(scene: Scene, { transparent }: { transparent: boolean }): ShaderMaterial {
  const source = { vertexSource: VERTEX, fragmentSource: FRAGMENT };
  const material = new ShaderMaterial("flat", scene, source, {
    attributes: ["position", "color"],
    uniforms: ["world", "viewProjection", "tint"],
    needAlphaBlending: transparent,
  });
  if (transparent) material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  material.backFaceCulling = false;
  return material;
}

import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Stance } from "../../../state/player/root-mover.ts";
import type { Terrain } from "../../../state/player/terrain.ts";

export const TERRAIN_UNIFORMS = ["terrainShape", "terrainFrame"];

/** `Terrain.heightAt` for a shader, with the point and the height both as the scene has them. */
export const GROUND_HEIGHT = `
uniform vec4 terrainShape;
uniform vec4 terrainFrame;
float groundHeight(vec2 point) {
  float period = terrainShape.y, top = terrainShape.z, rise = terrainShape.w;
  float z = terrainFrame.z + dot(point, terrainFrame.xy);
  float fromCrest = z - period * (0.25 + floor(z / period + 0.25));
  float height = clamp(terrainShape.x * (period * 0.25 - abs(fromCrest)), -top, top);
  return (rise > 0.0 ? floor(height / rise + 0.5) * rise : height) - terrainFrame.w;
}`;

export function setTerrainUniforms(material: ShaderMaterial, { shape, period, top }: Terrain, anchor: Stance): void {
  material.setVector4("terrainShape", new Vector4(shape.gradient, period, top, shape.rise));
  material.setVector4(
    "terrainFrame",
    new Vector4(-Math.sin(anchor.yaw), Math.cos(anchor.yaw), anchor.z % period, anchor.y),
  );
}

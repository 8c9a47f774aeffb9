import { Light } from "@babylonjs/core/Lights/light.js";
import type { ShadowLight } from "@babylonjs/core/Lights/shadowLight.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { LIGHT_FLOATS } from "../binding/crowd/frustum.ts";
import type { View } from "../binding/crowd/pose-schedule.ts";

/**
 * Lists the lights that cast shadows. Their shadow maps' own views would cull nobody, since by default a map is fitted
 * around all that casts into it.
 */
export function readShadowLights(scene: Scene, view: View): void {
  const { lights } = view;
  view.lightCount = 0;
  for (let index = 0; index < scene.lights.length && scene.shadowsEnabled; index++) {
    const light = scene.lights[index] as ShadowLight;
    if (!light.shadowEnabled || !light.getShadowGenerators()?.size || !light.isEnabled()) continue;
    const hasParent = light.computeTransformedInformation();
    const at = LIGHT_FLOATS * view.lightCount++;
    const isDirectional = light.getTypeID() === Light.LIGHTTYPEID_DIRECTIONALLIGHT;
    const direction = hasParent ? light.transformedDirection : light.direction;
    const source = isDirectional ? direction : hasParent ? light.transformedPosition : light.position;
    const sign = isDirectional ? -1 : 1;
    lights[at] = sign * source.x;
    lights[at + 1] = sign * source.y;
    lights[at + 2] = sign * source.z;
    lights[at + 3] = isDirectional ? 0 : 1;
  }
}

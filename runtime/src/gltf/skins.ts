import type { Joint, Skin } from "../rig/rig.ts";
import { openAccessors } from "./accessors.ts";
import type { ModelData } from "./buffers.ts";
import { EXPORT_AGAIN, refuseModel } from "./container.ts";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export async function readSkins(model: ModelData, joints: readonly Joint[]): Promise<Skin[]> {
  const skins = model.json.skins ?? [];
  const read = await openAccessors(
    model,
    skins.flatMap(({ inverseBindMatrices }) => inverseBindMatrices ?? []),
  );
  const jointOfNode = new Map(joints.map(({ node }, index) => [node, index]));
  return skins.map((skin, index) => {
    const stored = skin.inverseBindMatrices === undefined ? undefined : read(skin.inverseBindMatrices);
    const inverseBindMatrices = new Float32Array(16 * skin.joints.length);
    if (stored && stored.length < inverseBindMatrices.length) {
      refuseModel(
        `Skin ${index} has fewer inverse bind matrices than its ${skin.joints.length} joints. ${EXPORT_AGAIN}`,
      );
    }
    for (let at = 0; at < inverseBindMatrices.length; at += 16) {
      // Exporters write NaN for a joint that was bound at a scale of 0. The rest of the character is still good.
      const matrix = stored?.subarray(at, at + 16);
      inverseBindMatrices.set(matrix?.every(Number.isFinite) ? matrix : IDENTITY, at);
    }
    return { joints: skin.joints.map((node) => jointOfNode.get(node)!), inverseBindMatrices };
  });
}

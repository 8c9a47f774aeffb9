import { buildMannequin } from "../mannequin.ts";
import { readModel } from "./model.ts";

export const bytes = await buildMannequin();
export const { file, channels, restPose, player, blend, worldMatrices, primitives, footPoints, bodyPoints } =
  await readModel(bytes);

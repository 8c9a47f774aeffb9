import { type Part, rigid, stacked } from "./part.ts";
import { loft, sculpt } from "./surface.ts";

function pelvis(): Part {
  const shell = loft(
    [
      [0.845, 0.02, 0.03, -0.045],
      [0.87, 0.05, 0.062, -0.09],
      [0.92, 0.11, 0.085, -0.12],
      [0.97, 0.166, 0.096, -0.118],
      [1.015, 0.153, 0.098, -0.098],
      [1.058, 0.141, 0.094, -0.085],
      [1.062, 0.125, 0.082, -0.075],
    ],
    { around: 32, rings: 14, squareness: 2.3 },
  );
  return rigid(
    "shell",
    "hips",
    sculpt(shell, [
      { at: [0.065, 0.935, -0.11], size: [0.05, 0.055, 0.06], by: [0.004, -0.012, -0.016] },
      { at: [0, 1.06, 0.09], size: [0.09, 0.05, 0.07], by: [0, -0.026, 0] },
    ]),
  );
}

function waist(): Part {
  const surface = loft(
    [
      [0.99, 0.13, 0.085, -0.08],
      [1.05, 0.132, 0.088, -0.078],
      [1.11, 0.114, 0.086, -0.068],
      [1.18, 0.126, 0.095, -0.08],
      [1.27, 0.13, 0.1, -0.09],
    ],
    { around: 24, rings: 10, squareness: 2.2 },
  );
  return { finish: "joint", surface, skin: stacked("hips", ["spine", 1.03, 1.1], ["chest", 1.1, 1.18]) };
}

function ribcage(): Part {
  const shell = loft(
    [
      [1.142, 0.118, 0.088, -0.076],
      [1.146, 0.134, 0.102, -0.087],
      [1.2, 0.143, 0.113, -0.1],
      [1.27, 0.156, 0.12, -0.116],
      [1.34, 0.168, 0.118, -0.126],
      [1.41, 0.168, 0.092, -0.122],
      [1.462, 0.172, 0.054, -0.1],
      [1.485, 0.1, 0.03, -0.086],
      [1.512, 0.055, 0.012, -0.072],
    ],
    { around: 40, rings: 22, squareness: 2.35 },
  );
  const surface = sculpt(shell, [
    // Chest, breastbone and the arch of the ribs.
    { at: [0.072, 1.335, 0.11], size: [0.06, 0.05, 0.06], by: [0, -0.008, 0.018] },
    { at: [0.075, 1.265, 0.11], size: [0.07, 0.022, 0.06], by: [0, 0.004, -0.005] },
    { at: [0, 1.34, 0.12], size: [0.018, 0.08, 0.05], by: [0, 0, -0.007] },
    { at: [0, 1.14, 0.1], size: [0.07, 0.06, 0.07], by: [0, 0.05, 0.006] },
    // Shoulder blades and the furrow of the spine.
    { at: [0.08, 1.37, -0.12], size: [0.05, 0.06, 0.05], by: [0, 0, -0.009] },
    { at: [0, 1.3, -0.12], size: [0.02, 0.15, 0.05], by: [0, 0, 0.007] },
  ]);
  return { finish: "shell", surface, skin: stacked("chest", ["upperChest", 1.22, 1.4]) };
}

function neck(): Part {
  const surface = loft(
    [
      [1.45, 0.062, 0.045, -0.08],
      [1.49, 0.054, 0.034, -0.076],
      [1.535, 0.043, 0.032, -0.058],
      [1.59, 0.046, 0.045, -0.058],
      [1.63, 0.045, 0.045, -0.06],
    ],
    { around: 18, rings: 8 },
  );
  return { finish: "joint", surface, skin: stacked("upperChest", ["neck", 1.47, 1.53], ["head", 1.54, 1.6]) };
}

export function trunkParts(): Part[] {
  return [pelvis(), waist(), ribcage(), neck()];
}

import { type Part, rigid, stacked } from "./part.ts";
import { loft, sculpt } from "./surface.ts";

function pelvis(): Part {
  const shell = loft(
    [
      [0.85, 0.018, 0.035, -0.05],
      [0.875, 0.045, 0.064, -0.092],
      [0.925, 0.09, 0.086, -0.118],
      [0.985, 0.158, 0.095, -0.114],
      [1.03, 0.151, 0.097, -0.095],
      [1.078, 0.135, 0.095, -0.081],
      [1.082, 0.12, 0.084, -0.071],
    ],
    { around: 32, rings: 16, squareness: 2.3 },
  );
  return rigid(
    "shell",
    "hips",
    sculpt(shell, [
      { at: [0.065, 0.935, -0.11], size: [0.05, 0.055, 0.06], by: [0.012, -0.016, -0.01] },
      { at: [0, 1.08, 0.09], size: [0.09, 0.05, 0.07], by: [0, -0.026, 0] },
    ]),
  );
}

function waist(): Part {
  const surface = loft(
    [
      [0.99, 0.13, 0.085, -0.08],
      [1.05, 0.128, 0.086, -0.074],
      [1.11, 0.114, 0.086, -0.068],
      [1.18, 0.12, 0.093, -0.076],
      [1.27, 0.13, 0.1, -0.09],
    ],
    { around: 22, rings: 7, squareness: 2.2 },
  );
  return { finish: "joint", surface, skin: stacked("hips", ["spine", 1.03, 1.1], ["chest", 1.1, 1.18]) };
}

function ribcage(): Part {
  const shell = loft(
    [
      [1.14, 0.113, 0.087, -0.071],
      [1.144, 0.127, 0.1, -0.082],
      [1.2, 0.136, 0.111, -0.096],
      [1.27, 0.154, 0.12, -0.114],
      [1.34, 0.168, 0.118, -0.125],
      [1.41, 0.17, 0.094, -0.121],
      [1.468, 0.176, 0.058, -0.1],
      [1.495, 0.1, 0.042, -0.09],
      [1.516, 0.06, 0.038, -0.08],
      [1.514, 0.048, 0.028, -0.069],
    ],
    { around: 36, rings: 24, squareness: 2.3 },
  );
  const surface = sculpt(shell, [
    // Chest, breastbone and the arch of the ribs.
    { at: [0.072, 1.335, 0.11], size: [0.06, 0.05, 0.06], by: [0, -0.008, 0.018] },
    { at: [0.075, 1.265, 0.11], size: [0.07, 0.022, 0.06], by: [0, 0.004, -0.005] },
    { at: [0, 1.34, 0.12], size: [0.018, 0.08, 0.05], by: [0, 0, -0.007] },
    { at: [0, 1.14, 0.1], size: [0.07, 0.06, 0.07], by: [0, 0.042, 0.006] },
    // The neckline dips at the front.
    { at: [0, 1.51, 0.04], size: [0.05, 0.04, 0.05], by: [0, -0.022, 0] },
    // Shoulder blades and the furrow of the spine.
    { at: [0.08, 1.37, -0.12], size: [0.05, 0.06, 0.05], by: [0, 0, -0.009] },
    { at: [0, 1.3, -0.12], size: [0.02, 0.15, 0.05], by: [0, 0, 0.007] },
  ]);
  return { finish: "shell", surface, skin: stacked("chest", ["upperChest", 1.22, 1.4]) };
}

function neck(): Part {
  const surface = loft(
    [
      [1.45, 0.05, 0.03, -0.07],
      [1.49, 0.05, 0.028, -0.072],
      [1.535, 0.043, 0.032, -0.058],
      [1.59, 0.046, 0.045, -0.058],
      [1.63, 0.045, 0.045, -0.06],
    ],
    { around: 16, rings: 6 },
  );
  return { finish: "joint", surface, skin: stacked("upperChest", ["neck", 1.47, 1.53], ["head", 1.54, 1.6]) };
}

export function trunkParts(): Part[] {
  return [pelvis(), waist(), ribcage(), neck()];
}

import { MathUtils, Matrix4, Vector3 } from "three";
import { type LimbJoint, neutralPosition, turn } from "../skeleton.ts";
import { type LeftPart, onBothSides, type Part, rigid, stacked } from "./part.ts";
import { ellipsoid, type LoftOptions, loft, reshape, type Section, type Surface, transform } from "./surface.ts";

/** Carries a surface modelled about the origin to a joint. */
function at(joint: LimbJoint, surface: Surface): Surface {
  return transform(surface, new Matrix4().setPosition(neutralPosition(joint)));
}

interface ShellOptions extends LoftOptions {
  /** Slants the top, as a rise for each metre outward and forward, so that the shell caps part of its ball joint. */
  readonly slant?: readonly [outward: number, forward: number];
}

function shell(joint: LimbJoint, sections: readonly Section[], options: ShellOptions): LeftPart {
  const [outward, forward] = options.slant ?? [0, 0];
  const surface = reshape(loft(sections, options), (point) =>
    point.setY(point.y + (outward * point.x + forward * point.z) * MathUtils.smoothstep(point.y, -0.16, 0)),
  );
  return rigid("shell", joint, at(joint, surface));
}

function ballJoint(joint: LimbJoint, radius: number, around: number): LeftPart {
  return rigid("joint", joint, ellipsoid(neutralPosition(joint), new Vector3().setScalar(radius), around));
}

function arm(): LeftPart[] {
  return [
    ballJoint("upperArm", 0.049, 16),
    shell(
      "upperArm",
      [
        [-0.273, 0.028, 0.028, -0.03],
        [-0.268, 0.035, 0.035, -0.037],
        [-0.215, 0.037, 0.044, -0.041],
        [-0.16, 0.044, 0.055, -0.053],
        [-0.105, 0.044, 0.048, -0.051, 0.001],
        [-0.055, 0.056, 0.058, -0.058, 0.008],
        [-0.002, 0.057, 0.06, -0.06, 0.002],
        [0.014, 0.047, 0.051, -0.051],
      ],
      { around: 16, rings: 15, slant: [0.5, 0] },
    ),
    ballJoint("forearm", 0.035, 14),
    shell(
      "forearm",
      [
        [-0.243, 0.016, 0.022, -0.022],
        [-0.238, 0.02, 0.027, -0.027],
        [-0.19, 0.023, 0.029, -0.029],
        [-0.13, 0.034, 0.038, -0.037],
        [-0.07, 0.043, 0.046, -0.045],
        [-0.022, 0.036, 0.036, -0.038],
        [-0.017, 0.028, 0.028, -0.03],
      ],
      { around: 16, rings: 12 },
    ),
    ballJoint("hand", 0.022, 10),
  ];
}

/** A digit that hangs from the origin. */
function digit(length: number, radius: number): Surface {
  const section = (share: number, scale: number): Section => [
    -length * share,
    radius * scale,
    radius * scale,
    -radius * scale,
  ];
  return loft([section(1, 0.7), section(0.85, 0.9), section(0.5, 1), section(0.1, 1.1), section(-0.2, 1)], {
    around: 7,
    rings: 7,
  });
}

function hand(): LeftPart[] {
  const palm = shell(
    "hand",
    [
      [-0.104, 0.011, 0.04, -0.036],
      [-0.088, 0.015, 0.045, -0.043],
      [-0.05, 0.019, 0.045, -0.042, -0.002],
      [-0.02, 0.02, 0.032, -0.031, -0.001],
      [-0.011, 0.015, 0.022, -0.022],
    ],
    { around: 14, rings: 8, squareness: 2.6 },
  );
  const placed = (surface: Surface, offset: Vector3, pitch: number, roll: number) =>
    at("hand", transform(surface, new Matrix4().makeRotationFromQuaternion(turn(pitch, 0, roll)).setPosition(offset)));

  const [knuckle, middle] = [neutralPosition("fingers").y, neutralPosition("fingerTips").y];
  const skin = stacked<LimbJoint>(
    "fingerTips",
    ["fingers", middle - 0.01, middle + 0.01],
    ["hand", knuckle - 0.01, knuckle + 0.01],
  );
  const fingers = [0.083, 0.091, 0.085, 0.068].map((length, index): LeftPart => {
    const offset = new Vector3(0, -0.094, 0.031 - 0.0198 * index);
    return { finish: "shell", surface: placed(digit(length, 0.0102), offset, 2.5 * index - 3.5, 0), skin };
  });

  const bentThumb = reshape(digit(0.085, 0.0125), (point) => point.setZ(point.z - 2.6 * point.y ** 2));
  return [palm, ...fingers, rigid("shell", "hand", placed(bentThumb, new Vector3(-0.007, -0.036, 0.022), -40, -16))];
}

function leg(): LeftPart[] {
  return [
    ballJoint("thigh", 0.069, 14),
    shell(
      "thigh",
      [
        [-0.407, 0.04, 0.042, -0.036],
        [-0.4, 0.05, 0.053, -0.046],
        [-0.33, 0.057, 0.066, -0.054],
        [-0.23, 0.072, 0.086, -0.07, 0.002],
        [-0.12, 0.083, 0.09, -0.084, 0.004],
        [-0.028, 0.08, 0.079, -0.082, 0.003],
        [-0.012, 0.062, 0.066, -0.066],
      ],
      { around: 20, rings: 14, slant: [0.5, 0] },
    ),
    ballJoint("shin", 0.048, 14),
    shell(
      "shin",
      [
        [-0.402, 0.024, 0.027, -0.027],
        [-0.396, 0.03, 0.034, -0.034],
        [-0.33, 0.03, 0.032, -0.035],
        [-0.24, 0.044, 0.039, -0.056],
        [-0.14, 0.061, 0.048, -0.084, 0.002],
        [-0.075, 0.052, 0.05, -0.06],
        [-0.03, 0.049, 0.052, -0.045],
        [-0.023, 0.038, 0.04, -0.035],
      ],
      { around: 16, rings: 14, slant: [0, 0.2] },
    ),
    ballJoint("foot", 0.033, 12),
  ];
}

/** A shell lofted from heel to toe, from sections of `[z, halfWidth, top, bottom]`, with its sole cut flat at the floor. */
function shoe(sections: readonly Section[], rings: number): Surface {
  const { x } = neutralPosition("foot");
  const upright = loft(sections, { around: 16, rings, squareness: 2.5 });
  return reshape(upright, (point) => new Vector3(x - point.x, Math.max(point.z, 0), point.y));
}

function foot(): LeftPart[] {
  const body = shoe(
    [
      [-0.066, 0.02, 0.05, 0.01],
      [-0.052, 0.034, 0.07, -0.008],
      [-0.01, 0.037, 0.08, -0.014],
      [0.036, 0.039, 0.086, -0.012],
      [0.08, 0.046, 0.063, -0.011],
      [0.132, 0.049, 0.047, -0.008],
      [0.134, 0.043, 0.042, 0.002],
    ],
    11,
  );
  const toe = shoe(
    [
      [0.136, 0.043, 0.042, 0.002],
      [0.138, 0.049, 0.045, -0.008],
      [0.18, 0.046, 0.039, -0.007, 0.002],
      [0.208, 0.028, 0.028, 0, 0.006],
    ],
    6,
  );
  const hinge = ellipsoid(neutralPosition("toe").setY(0.022), new Vector3(0.045, 0.021, 0.022), 8);
  return [rigid("shell", "foot", body), rigid("shell", "toe", toe), rigid("joint", "toe", hinge)];
}

export function limbParts(): Part[] {
  return [...arm(), ...hand(), ...leg(), ...foot()].flatMap(onBothSides);
}

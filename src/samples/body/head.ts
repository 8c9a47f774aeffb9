import { MathUtils, Ray, Vector3 } from "three";
import type { Expression } from "../pose.ts";
import { type Part, rigid } from "./part.ts";
import { loft, reshape, type Surface, sculpt, type Triangle } from "./surface.ts";

const MOUTH_HEIGHT = 1.598;

function skull({ smile, jawOpen }: Expression): Surface {
  const egg = loft(
    [
      [1.543, 0.022, 0.084, 0.036],
      [1.562, 0.05, 0.096, -0.008],
      [1.595, 0.066, 0.099, -0.05],
      [1.63, 0.074, 0.1, -0.082],
      [1.665, 0.079, 0.099, -0.1],
      [1.705, 0.082, 0.101, -0.105],
      [1.752, 0.071, 0.085, -0.092],
      [1.782, 0.036, 0.04, -0.052],
    ],
    { around: 32, rings: 26, squareness: 2.1 },
  );
  const sculpted = sculpt(egg, [
    { at: [0, 1.634, 0.1], size: [0.013, 0.016, 0.04], by: [0, -0.002, 0.015] },
    { at: [0, 1.66, 0.1], size: [0.011, 0.022, 0.04], by: [0, 0, 0.005] },
    { at: [0.033, 1.668, 0.09], size: [0.02, 0.015, 0.04], by: [0, 0, -0.004] },
    { at: [0.042, 1.622, 0.08], size: [0.022, 0.02, 0.04], by: [0.002 * smile, 0.003 * smile, 0.003 * smile] },
  ]);
  return reshape(sculpted, (point) => {
    const jaw = (1 - MathUtils.smoothstep(point.y, 1.565, 1.615)) * MathUtils.smoothstep(point.z, -0.03, 0.06);
    return point.setY(point.y - 0.014 * jawOpen * jaw);
  });
}

/** A mark on the face, as seen from the front: a rounded stroke along a curve that runs from `across` = -1 to 1. */
interface Stroke {
  readonly x: number;
  readonly halfWidth: number;
  readonly y: (across: number) => number;
  readonly halfHeight: number;
}

function strokes({ smile, blink, jawOpen, browUp }: Expression): Stroke[] {
  const eyesAndBrows = [1, -1].flatMap((sign): Stroke[] => [
    {
      x: 0.031 * sign,
      halfWidth: 0.0075 + 0.004 * blink,
      y: (across) => 1.666 - 0.004 * blink * (1.5 - across ** 2),
      halfHeight: 0.009 - 0.0076 * blink,
    },
    {
      x: 0.033 * sign,
      halfWidth: 0.016,
      y: (across) => 1.69 + 0.011 * browUp - (0.003 + 0.002 * browUp) * across ** 2 - 0.001 * sign * across,
      halfHeight: 0.0019,
    },
  ]);
  const mouth: Stroke = {
    x: 0,
    halfWidth: 0.018 + 0.008 * smile - 0.002 * jawOpen,
    y: (across) => MOUTH_HEIGHT + 0.0012 * across ** 2 + smile * (0.01 * across ** 2 - 0.003) - 0.008 * jawOpen,
    halfHeight: 0.0015 + 0.001 * smile + 0.009 * jawOpen,
  };
  return [...eyesAndBrows, mouth];
}

function depthOfFace({ points, triangles }: Surface, x: number, y: number): number {
  const ray = new Ray(new Vector3(x, y, 1), new Vector3(0, 0, -1));
  const hit = new Vector3();
  for (const [first, second, third] of triangles) {
    const [a, b, c] = [points[first], points[second], points[third]];
    if (a && b && c && ray.intersectTriangle(a, b, c, true, hit)) return hit.z;
  }
  throw new Error(`A facial feature reaches (${x}, ${y}), which is off the head. Move it inward.`);
}

/** Lays a stroke on the head as a low ridge, proud enough to stay visible between two expressions. */
function inlay(head: Surface, stroke: Stroke): Surface {
  const [columns, rows] = [11, 4];
  const points: Vector3[] = [];
  const triangles: Triangle[] = [];
  for (let column = 0; column < columns; column++) {
    const angle = (Math.PI * (column + 0.5)) / columns;
    const across = -Math.cos(angle);
    for (let row = 0; row < rows; row++) {
      const up = (2 * row) / (rows - 1) - 1;
      const x = stroke.x + stroke.halfWidth * across;
      const y = stroke.y(across) + stroke.halfHeight * up * Math.sin(angle);
      points.push(new Vector3(x, y, depthOfFace(head, x, y) + 0.0008 + 0.0008 * (1 - up ** 2) * Math.sin(angle)));
      const here = column * rows + row;
      if (column > 0 && row > 0)
        triangles.push([here, here - rows, here - 1], [here - 1, here - rows, here - rows - 1]);
    }
  }
  return { points, triangles };
}

/** The head wearing an expression. Every expression has the same points, so differences are morph targets. */
export function headParts(expression: Expression): Part[] {
  const head = skull(expression);
  const features = strokes(expression).map((stroke) => rigid("feature", "head", inlay(head, stroke)));
  return [rigid("shell", "head", head), ...features];
}

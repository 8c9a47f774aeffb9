import { MathUtils, Ray, Vector3 } from "three";
import type { Expression } from "../pose.ts";
import { type Part, rigid } from "./part.ts";
import { loft, reshape, type Surface, sculpt, type Triangle } from "./surface.ts";

const MOUTH_HEIGHT = 1.6;

function skull({ smile, jawOpen }: Expression): Surface {
  const egg = loft(
    [
      [1.545, 0.019, 0.08, 0.036],
      [1.562, 0.046, 0.093, -0.004],
      [1.595, 0.067, 0.098, -0.046],
      [1.63, 0.076, 0.1, -0.078],
      [1.665, 0.083, 0.1, -0.098],
      [1.705, 0.086, 0.1, -0.105],
      [1.748, 0.073, 0.083, -0.092],
      [1.774, 0.043, 0.047, -0.058],
      [1.781, 0.016, 0.013, -0.025],
    ],
    { around: 32, rings: 26 },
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
    halfWidth: 0.019 + 0.007 * smile - 0.002 * jawOpen,
    y: (across) => MOUTH_HEIGHT + 0.0032 * across ** 2 + smile * (0.009 * across ** 2 - 0.003) - 0.008 * jawOpen,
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

// What there is to see and to bump into, as data that either engine builds. Metres, in glTF's space.

export type Triple = [x: number, y: number, z: number];

export interface Place {
  x: number;
  z: number;
}

export interface Solid {
  /** A cylinder stands along Y. */
  readonly shape: "box" | "cylinder";
  readonly size: Readonly<Triple>;
  readonly at: Readonly<Triple>;
  readonly yaw?: number;
  readonly colour: string;
  /** Takes no light and casts no shadow. */
  readonly glows?: boolean;
}

export const SKY = "#1d2638";
export const FOG = { start: 9, end: 34 };
export const FIELD_OF_VIEW = 0.8;
/** Where the sun is, and how far from the middle of the yard shadows fall. */
export const SUN = { position: [-9, 13, -5] as const, reach: 16 };
export const FLOOR = { size: 120, textureSize: 4 };

const GLOW = "#5cf2ff";
const YARD_RADIUS = 14;
const WALL_BLOCKS = 36;
export const BODY_RADIUS = 0.3;

const DRUMS = [
  { x: -3.2, z: 4.5, radius: 0.55, height: 0.9 },
  { x: 3.6, z: 6.5, radius: 0.8, height: 0.6 },
  { x: -6.5, z: 9, radius: 0.9, height: 1.1 },
  { x: 7.5, z: 1, radius: 0.55, height: 1 },
  { x: -7, z: -2.5, radius: 0.8, height: 0.6 },
  { x: 3, z: -7, radius: 0.9, height: 1.1 },
];

export const YARD: readonly Solid[] = [
  ...DRUMS.flatMap(({ x, z, radius, height }): Solid[] => [
    { shape: "cylinder", size: [2 * radius, height, 2 * radius], at: [x, height / 2, z], colour: "#6f7f9e" },
    {
      shape: "cylinder",
      size: [2 * radius + 0.02, 0.04, 2 * radius + 0.02],
      at: [x, height - 0.14, z],
      colour: "#8fb0ff",
      glows: true,
    },
  ]),
  ...Array.from({ length: WALL_BLOCKS }, (_, index): Solid => {
    const yaw = (2 * Math.PI * index) / WALL_BLOCKS;
    const [height, distance] = [index % 3 === 0 ? 0.9 : 0.5, YARD_RADIUS + 0.3];
    const at = [Math.sin(yaw) * distance, height / 2, Math.cos(yaw) * distance] as const;
    return { shape: "box", size: [2.3, height, 0.6], at, yaw, colour: "#5b6985" };
  }),
];

/** In the space of the right hand, whose fingers point along -Y with the thumb toward +Z. */
export const BLASTER: readonly Solid[] = [
  { shape: "box", size: [0.03, 0.045, 0.12], at: [0.032, -0.075, 0.005], colour: "#2a3040" },
  { shape: "box", size: [0.048, 0.22, 0.06], at: [0.032, -0.125, 0.085], colour: "#e8564a" },
  { shape: "box", size: [0.052, 0.13, 0.018], at: [0.032, -0.135, 0.088], colour: GLOW, glows: true },
  { shape: "cylinder", size: [0.036, 0.07, 0.036], at: [0.032, -0.265, 0.088], colour: "#2a3040" },
  { shape: "cylinder", size: [0.046, 0.02, 0.046], at: [0.032, -0.305, 0.088], colour: GLOW, glows: true },
];

/** Pushes a character out of the drums, and back from the wall. */
export function keepClear(place: Place): void {
  const moveTo = (x: number, z: number, scale: number) => {
    place.x = x + (place.x - x) * scale;
    place.z = z + (place.z - z) * scale;
  };
  for (const { x, z, radius } of DRUMS) {
    const distance = Math.hypot(place.x - x, place.z - z);
    if (distance > 0 && distance < radius + BODY_RADIUS) moveTo(x, z, (radius + BODY_RADIUS) / distance);
  }
  const out = Math.hypot(place.x, place.z) / (YARD_RADIUS - BODY_RADIUS);
  if (out > 1) moveTo(0, 0, 1 / out);
}

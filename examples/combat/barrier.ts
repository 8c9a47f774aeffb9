// A waist-high wall to vault over. It runs along Z.
import { BODY_RADIUS, type Place, type Solid } from "../shared/scenery.ts";

/** Its height and depth are those that the Vault clip was made for. */
export const BARRIER = { x: 4, z: 1.8, depth: 0.5, height: 0.9, length: 3.6 };
/** The clip's warp ends this far before the wall, where its take-off foot lands. */
const RUN_UP = 1.18;
const FURTHEST_VAULT = 3.2;

const { x, z, depth, height, length } = BARRIER;

export const BARRIER_SOLIDS: readonly Solid[] = [
  { shape: "box", size: [depth, height, length], at: [x, height / 2, z], colour: "#6f7f9e" },
  {
    shape: "box",
    size: [depth + 0.02, 0.04, length + 0.02],
    at: [x, height - 0.14, z],
    colour: "#ffb224",
    glows: true,
  },
];

/** Where a vault takes off and the way it goes, if a character that heads this way can make one. */
export function vaultFrom(place: Place, heading: number): { mark: Place; heading: number } | undefined {
  const way = Math.sign(x - place.x);
  const face = x - (way * depth) / 2;
  const isAhead = Math.sin(heading) * way > 0.6 && Math.abs(place.z - z) < length / 2 + BODY_RADIUS;
  if (!isAhead || Math.abs(face - place.x) > FURTHEST_VAULT) return undefined;
  // Near an end, the mark moves inward, so that the hand finds the wall.
  const room = length / 2 - 0.5;
  const along = Math.max(-room, Math.min(room, place.z - z));
  return { mark: { x: face - way * RUN_UP, z: z + along }, heading: (way * Math.PI) / 2 };
}

/** Pushes a character out by the nearer side. */
export function keepOffBarrier(place: Place): void {
  const insideX = depth / 2 + BODY_RADIUS - Math.abs(place.x - x);
  const insideZ = length / 2 + BODY_RADIUS - Math.abs(place.z - z);
  if (insideX <= 0 || insideZ <= 0) return;
  if (insideX < insideZ) place.x += insideX * (Math.sign(place.x - x) || 1);
  else place.z += insideZ * Math.sign(place.z - z);
}

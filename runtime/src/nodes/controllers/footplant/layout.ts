// Where the fields of runtime/kernels/controllers/stance.ts are, in 32-bit words. That file describes them.

export const stance = {
  hipAt: 0,
  upright: 4,
  metres: 8,
  /** The first of: left, right, toHip, hip, kept, keptBytes. */
  links: 9,
  size: 15,
  facing: 16,
  weight: 20,
  rayLength: 21,
  heightOffset: 22,
  mostRise: 23,
  moved: 24,
  mostDrop: 28,
  seconds: 29,
  legShare: 30,
  footShare: 31,
  hipShare: 32,
  words: 56,
} as const;

export const leg = {
  thighAt: 0,
  kneeAt: 4,
  ankleAt: 8,
  fold: 12,
  /** The first of: memory, goal, ankleRay, toeRay, aheadRay, toThigh, thigh, toKnee, knee, toFoot, foot, toToe. */
  links: 16,
  /** The first of: bindAnkleHeight, bindToeHeight, bindLength. */
  bindSizes: 28,
  isOn: 31,
  isLocked: 32,
  wasReleased: 33,
  words: 96,
} as const;

export const ray = { end: 0, isHit: 3, normal: 4, height: 8, top: 9, words: 12 } as const;

const MEMORY_WORDS = 20;
const GOAL_WORDS = 8;
export const RAYS_PER_LEG = 3;

/** What a character's state holds: the hip's drop, each leg's memory, and this update's goals and rays. */
export const kept = {
  memory: (side: number) => 4 + side * MEMORY_WORDS,
  goal: (side: number) => 4 + 2 * MEMORY_WORDS + side * GOAL_WORDS,
  /** The next update needs only so much. */
  lastingWords: 4 + 2 * MEMORY_WORDS,
  rays: 4 + 2 * (MEMORY_WORDS + GOAL_WORDS),
  words: 4 + 2 * (MEMORY_WORDS + GOAL_WORDS + RAYS_PER_LEG * ray.words),
} as const;

// Where the fields of runtime/kernels/controllers/stance.ts are, in 32-bit words. That file describes them.

export const stance = {
  hipAt: 0,
  upright: 4,
  metres: 8,
  /** Each is the first of two: left and right, toHip and hip, kept and keptBytes. */
  legLinks: 9,
  hipLinks: 11,
  keptLinks: 13,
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
  drop: 33,
  words: 56,
} as const;

export const leg = {
  thighAt: 0,
  kneeAt: 4,
  ankleAt: 8,
  fold: 12,
  /** The first of: memory, goal, ankleRay, toeRay, aheadRay. */
  keptLinks: 16,
  /** The first of: toThigh, thigh, toKnee, knee, toFoot, foot, toToe. */
  jointLinks: 21,
  /** The first of: bindAnkleHeight, bindToeHeight, bindLength. */
  bindSizes: 28,
  isOn: 31,
  isLocked: 32,
  wasReleased: 33,
  lift: 34,
  lowestRise: 35,
  toeAt: 36,
  words: 96,
} as const;

export const ray = { end: 0, isHit: 3, normal: 4, height: 8, top: 9, words: 12 } as const;

const MEMORY_WORDS = 20;
const GOAL_WORDS = 8;
const RAYS_PER_LEG = 3;

export const goal = { position: 0, rotation: 4 } as const;

/** What a character's state holds: the hip's drop, each leg's memory, and this update's goals and rays. */
export function keptLayout(legs: number) {
  const lastingWords = 4 + legs * MEMORY_WORDS;
  const rays = lastingWords + legs * GOAL_WORDS;
  return {
    memory: (index: number) => 4 + index * MEMORY_WORDS,
    goal: (index: number) => lastingWords + index * GOAL_WORDS,
    /** A leg's rays are under its ankle, under its toe, and ahead. */
    ray: (index: number, which: number) => rays + (index * RAYS_PER_LEG + which) * ray.words,
    /** The next update needs only so much. */
    lastingWords,
    rays,
    words: rays + legs * RAYS_PER_LEG * ray.words,
  } as const;
}

export type KeptLayout = ReturnType<typeof keptLayout>;

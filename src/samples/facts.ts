export const KEYS_PER_SECOND = 30;

/** Seconds in the clip. `up` is less than `down` when the stance runs over the end of the loop. */
interface FootTimes {
  readonly down: number;
  readonly up: number;
}

export interface GaitFacts {
  /** Metres per second. */
  readonly speed: number;
  /** Degrees from forward (+Z) towards the left (+X). */
  readonly heading: number;
  /** Seconds for one cycle of two steps. */
  readonly duration: number;
  /** The share of the cycle that each foot spends on the floor. */
  readonly stance: number;
  readonly left: FootTimes;
  readonly right: FootTimes;
}

// Whole key counts, even for the cycle, put every touchdown and lift-off on a key, where interpolation cannot blur it.
function gait(speed: number, heading: number, cycleKeys: number, stanceKeys: number): GaitFacts {
  const time = (keys: number) => (keys % cycleKeys) / KEYS_PER_SECOND;
  return {
    speed,
    heading,
    duration: cycleKeys / KEYS_PER_SECOND,
    stance: stanceKeys / cycleKeys,
    left: { down: 0, up: time(stanceKeys) },
    right: { down: time(cycleKeys / 2), up: time(cycleKeys / 2 + stanceKeys) },
  };
}

/** The mannequin's travelling clips, by name. This module has no imports, so a page can use it. */
export const GAITS = {
  Walk: gait(1.4, 0, 32, 18),
  Run: gait(4, 0, 22, 6),
  WalkBackward: gait(1, 180, 32, 18),
  StrafeLeft: gait(0.75, 90, 24, 14),
  StrafeRight: gait(0.75, -90, 24, 14),
  StrafeForwardLeft: gait(1.05, 45, 28, 16),
  StrafeForwardRight: gait(1.05, -45, 28, 16),
  StrafeBackwardLeft: gait(0.85, 135, 28, 16),
  StrafeBackwardRight: gait(0.85, -135, 28, 16),
  CrouchWalk: gait(0.8, 0, 36, 22),
} as const;

/** The armed mannequin's walks. With both hands on the sword, the same steps take longer. */
export const GUARD_GAITS = {
  Advance: gait(1.1, 0, 28, 16),
  Retreat: gait(0.9, 180, 28, 16),
  TwoHandAdvance: gait(0.73, 0, 42, 24),
  TwoHandRetreat: gait(0.6, 180, 42, 24),
} as const;

/** The box that Vault clears, in metres from where the clip starts. Its warp ends with the root at `mark`. */
export const VAULT_BOX = { mark: 0.82, near: 2, depth: 0.5, height: 0.9 } as const;

/** Seconds. The feet leave the floor at `takeOff`, and touch it again as the clip ends. */
export const JUMP = { takeOff: 8 / KEYS_PER_SECOND, duration: 24 / KEYS_PER_SECOND } as const;

/** Degrees from forward (+Z): `yaw` towards the left (+X), and `elevation` upward. */
export interface AimFacts {
  readonly yaw: number;
  readonly elevation: number;
}

/** The mannequin's held aim poses, by name. */
export const AIMS = {
  AimCenter: { yaw: 0, elevation: 0 },
  AimUp: { yaw: 0, elevation: 45 },
  AimDown: { yaw: 0, elevation: -45 },
  AimLeft: { yaw: 60, elevation: 0 },
  AimRight: { yaw: -60, elevation: 0 },
} as const satisfies Record<string, AimFacts>;

// What a machine decides about a transition. They are numbers so that games carry no words for them.

export type Verdict = number;

export const READY = 0;
/** A condition does not hold. */
export const UNMET = 1;
/** Its source has not reached the exit time. */
export const EARLY = 2;
/** It is from any state, but for a list that lacks the current one. */
export const NOT_FROM_HERE = 3;
export const WOULD_RESTART = 4;
export const RUNNING = 5;

// Why it may not interrupt the running transition.
export const TOO_LATE = 6;
export const NO_INTERRUPTER = 7;
export const UNINTERRUPTIBLE = 8;
export const UNLISTED = 9;
export const TARGET_BARRED = 10;
/** It has been ready since that began. */
export const STALE = 11;

/** The machine begins to look at its transitions. */
export const CHOOSING = 12;
export const STARTED = 13;

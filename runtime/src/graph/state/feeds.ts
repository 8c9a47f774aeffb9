// A feed is a row of slots that something outside the graph fills in: a physics engine, or game code. A recording keeps
// what was fed, so a replay needs neither.

/** An External Pose node's feed has the node's path as its name. */
export const RAGDOLL_FEED = ".ragdoll";

/** The ragdoll's feed starts with one of these. Each body's position and rotation in the world follow. */
export const NOT_SIMULATED = 0;
export const MOVING = 1;
export const RESTS_FACE_DOWN = 2;
export const RESTS_FACE_UP = 3;

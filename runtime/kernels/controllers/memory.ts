// Readies what a character remembers of its feet for an update, and for its state afterwards.
import { findFloor } from "./footing";
import { finiteLanes, minus, noTurn } from "./geometry";
import { Leg, Stance } from "./stance";

export function beginUpdate(stance: Stance, isFresh: bool): void {
  stance.isFresh = isFresh;
  stance.travels = !isFresh && i32x4.bitmask(f32x4.ne(stance.moved, f32x4(0, 0, 0, 0))) != 0;
  // The records still hold another character, and nothing of that may reach this one's state.
  for (let at = isFresh ? stance.kept : changetype<usize>(stance.left.goal); at < stance.kept + stance.keptBytes; at += 16)
    v128.store(at, f32x4(0, 0, 0, 0));
  findFloor(stance);
}

@inline
export function recall(leg: Leg, stance: Stance): void {
  const memory = leg.memory;
  memory.place = minus(memory.place, stance.moved);
  memory.lockedAt = minus(memory.lockedAt, stance.moved);
  if (stance.isFresh) memory.tilt = noTurn();
}

export function endUpdate(stance: Stance): void {
  // The state holds these two to a double, whose bits survive a copy only if both are finite.
  for (let at = stance.kept; at < stance.kept + stance.keptBytes; at += 16)
    v128.store(at, v128.and(v128.load(at), finiteLanes(v128.load(at))));
}

import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Database } from "./database.ts";
import { LEFT_PLANTED, ROOT_STRIDE, type Take } from "./take.ts";

const NO_TAKE = -1;

/** The place in the takes that a character plays. */
export class Cursor {
  /** `read` fills these in. */
  index = 0;
  take: Take;
  frame = 0;
  row = 0;
  /** -1 for a mirrored take. */
  side = 1;
  /** The root there, unmirrored. See `take.ts`. */
  readonly root = new Float64Array(ROOT_STRIDE);
  /** From 0 to 1, through the take. */
  readonly phase: Slot;
  private readonly chosen: Slot;
  private readonly isMirrored: Slot;
  private readonly database: Database;

  constructor(node: NodeBuilder, database: Database, ids: readonly string[]) {
    this.database = database;
    this.take = database.takes[0]!;
    // The ids are in the name, so that an edited list starts afresh.
    this.chosen = node.save("", node.state(`take of ${ids.join()}`, NO_TAKE), ids);
    this.phase = node.save("", node.state("phase", 0), "share");
    this.isMirrored = node.save("", node.state("mirrored", 0), "flag");
  }

  hasBegun(state: State): boolean {
    return state[this.chosen] !== NO_TAKE;
  }

  read(state: State): void {
    const { database, root } = this;
    this.index = Math.max(0, state[this.chosen] | 0);
    const { roots, count } = (this.take = database.takes[this.index]!);
    const place = state[this.phase] * (count - 1);
    // A step that ends on a frame may fall a rounding error short of it.
    this.frame = (place + 1e-6) | 0;
    this.side = database.mirrors && state[this.isMirrored] !== 0 ? -1 : 1;
    this.row = database.firstRows[this.index]! + this.frame + (this.side < 0 ? database.frames : 0);
    const at = this.frame * ROOT_STRIDE;
    const share = place - this.frame > 1e-6 ? place - this.frame : 0;
    const next = share > 0 ? at + ROOT_STRIDE : at;
    for (let part = 0; part < ROOT_STRIDE; part++)
      root[part] = roots[at + part]! + (roots[next + part]! - roots[at + part]!) * share;
  }

  /** Whether the left foot, 0, or the right is on the floor. */
  isPlanted(foot: number): boolean {
    return (this.take.flags[this.frame]! & (LEFT_PLANTED << (this.side > 0 ? foot : 1 - foot))) !== 0;
  }

  /** Goes to a row. With `keepsShare`, it is as far on towards the next frame as it was. */
  jump(state: State, row: number, keepsShare: boolean): void {
    const { database } = this;
    const share = keepsShare ? Math.max(0, state[this.phase] * (this.take.count - 1) - this.frame) : 0;
    const take = database.takeOf(row);
    const frame = (row % database.frames) - database.firstRows[take]!;
    state[this.chosen] = take;
    state[this.isMirrored] = row >= database.frames ? 1 : 0;
    state[this.phase] = Math.min(1, (frame + share) / Math.max(1, database.takes[take]!.count - 1));
    this.read(state);
  }
}

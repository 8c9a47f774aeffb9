import type { GraphNode } from "../graph/compile/compilation.ts";
import type { Behaviour } from "../graph/node/definition.ts";
import type { Instance } from "../graph/instance/instance.ts";
import type { State, Step } from "../graph/state/state.ts";

export const LOGIC = 0;
export const POSE = 1;

/** Accounts come in pairs, logic and then pose. The nodes' follow these two. */
const UNCOUNTED = 0;
export const SHARED = 2;
const FIRST_NODE = 4;

/** What some updates were charged, by account. */
export interface Charges {
  readonly time: Float64Array;
  /** How many stretches between two readings of the clock make up that time. */
  readonly stretches: Float64Array;
}

/**
 * Charges all the time between two readings of a clock to the innermost node that is running. A clock that is coarser
 * than a node's work still serves: its ticks fall on each node in proportion to the time spent there.
 */
export class Ledger {
  /** With each one's account. */
  readonly nodes = new Map<GraphNode, number>();
  /** A step that does nothing. Its two stretches take what keeping the accounts adds to any two. */
  readonly idle = this.charged(UNCOUNTED, () => {});
  /** In milliseconds, the most that a node can take. A longer stretch was interrupted, and is not charged. */
  longestStretch = Infinity;
  private readonly clock: () => number;
  private charges: Charges = this.blank();
  private account = UNCOUNTED;
  private part = LOGIC;
  private lastReading = -Infinity;
  /** The least that the clock has been seen to move. */
  private tick = Infinity;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  /** Wraps a node's steps, while its graph compiles. */
  instrument(node: GraphNode, behaviour: Behaviour): Behaviour {
    const account = FIRST_NODE + 2 * this.nodes.size;
    this.nodes.set(node, account);
    const wrap = (step: Step | undefined) => step && this.charged(account, step);
    const { measure, advance, collect, pose } = behaviour;
    return { ...behaviour, measure: wrap(measure), advance: wrap(advance), collect: wrap(collect), pose: wrap(pose) };
  }

  /** Returns the accounts so far, and begins new ones. Call it once the graph is compiled. */
  turnPage(): Charges {
    const { charges } = this;
    this.charges = this.blank();
    return charges;
  }

  /** Updates and poses an instance of the instrumented graph. */
  play(instance: Instance, dt: number): void {
    this.part = LOGIC;
    this.turnTo(SHARED + LOGIC);
    instance.update(dt);
    this.part = POSE;
    this.turnTo(SHARED + POSE);
    instance.modelMatrices();
    this.turnTo(UNCOUNTED);
  }

  private blank(): Charges {
    const size = FIRST_NODE + 2 * this.nodes.size;
    return { time: new Float64Array(size), stretches: new Float64Array(size) };
  }

  private charged(account: number, step: Step): Step {
    return (state: State) => {
      const outer = this.account;
      this.turnTo(account + this.part);
      step(state);
      this.turnTo(outer);
    };
  }

  private turnTo(account: number): void {
    const reading = this.clock();
    const elapsed = reading - this.lastReading;
    if (elapsed > 0 && elapsed < this.tick) this.tick = elapsed;
    if (elapsed <= this.longestStretch + 2 * this.tick) {
      this.charges.time[this.account]! += elapsed;
      this.charges.stretches[this.account]!++;
    }
    this.lastReading = reading;
    this.account = account;
  }
}

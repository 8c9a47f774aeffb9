// The rules of the fight. They know no engine and no page, so both engines and the tests run them.
import { turnBetween, turnToward } from "../shared/angles.ts";
import { Ripples } from "../shared/ripples.ts";
import { keepClear, type Place } from "../shared/scenery.ts";
import { keepOffBarrier, vaultFrom } from "./barrier.ts";
import type { TypedGraph } from "./combat.animgraph.d.ts";
import { Fighter, type SavedFighter } from "./fighter.ts";
import type { Physics } from "./physics.ts";

export interface Orders {
  /** Where to go, in radians about +Y from +Z. With none, the hero stands. */
  readonly way?: number | undefined;
  /** These three are true while their key is held. */
  readonly walk?: boolean;
  readonly block?: boolean;
  readonly charge?: boolean;
  /** The rest are true for one step. `dodge` is a vault at the barrier, and a roll elsewhere. */
  readonly attack?: boolean;
  readonly lunge?: boolean;
  readonly dodge?: boolean;
  readonly changeGrip?: boolean;
  readonly provoke?: boolean;
}

/** Metres between two fighters: at the end of a lunge, at the least, and at the most for one to turn to the other. */
export const RANGES = { lunge: 1.55, closest: 0.8, engaged: 6 };
/** In metres a second. The clips have other speeds, and Stride Warp makes up the difference. */
const WALKS = { oneHanded: { advance: 1.2, retreat: 0.9 }, twoHanded: { advance: 0.9, retreat: 0.7 } };
/** How quickly steering closes its gap, per second. */
const RATES = { run: 8, roll: 20, face: 5 };
const RINGS = { hit: { colour: "#ff6b57", radius: 1 }, blocked: { colour: "#ffffff", radius: 0.8 } };

export class Duel {
  readonly hero: Fighter;
  readonly dummy: Fighter;
  readonly ripples = new Ripples();
  private readonly physics: Physics;

  constructor(graph: TypedGraph, physics: Physics) {
    this.physics = physics;
    this.hero = new Fighter(graph, { x: 0, z: 0 }, 0, [0.55, 0.9, 1]);
    this.dummy = new Fighter(graph, { x: 0, z: 3 }, Math.PI, [1, 0.6, 0.3]);
    this.dummy.changeGrip();
    this.dummy.ragdoll = physics.attach(this.dummy.animation);
  }

  step(orders: Orders, dt: number): void {
    const { hero, dummy } = this;
    this.move(orders, dt);
    this.act(orders);
    dummy.watch(hero, !dummy.isDown);
    dummy.aim(dummy, dummy.headingTo(hero));
    if (orders.provoke && !dummy.isDown) dummy.animation.set("attack", true);

    for (const fighter of [hero, dummy]) fighter.advance(dt);
    this.collide();
    for (const fighter of [hero, dummy]) fighter.place();
    dummy.ragdoll?.beforeStep();
    this.physics.step(dt);
    dummy.ragdoll?.afterStep();
    for (const fighter of [hero, dummy]) fighter.followBlade(dt);
    for (const [attacker, defender] of [[hero, dummy] as const, [dummy, hero] as const]) {
      const outcome = attacker.strike(defender);
      if (outcome) this.ripples.add(RINGS[outcome], defender);
    }
    this.ripples.advance(dt);
  }

  save(): string {
    return JSON.stringify([this.hero.save(), this.dummy.save()]);
  }

  load(saved: string): void {
    const [hero, dummy] = JSON.parse(saved) as [SavedFighter, SavedFighter];
    // A new ragdoll starts from the loaded pose, where the old one would stay as it lies.
    this.dummy.ragdoll?.dispose();
    this.hero.load(hero);
    this.dummy.load(dummy);
    this.dummy.ragdoll = this.physics.attach(this.dummy.animation);
  }

  /** A run goes where it is steered. A walk keeps facing the dummy, and the graph's warps fit the steps to it. */
  private move({ way, walk, block }: Orders, dt: number): void {
    const { hero, dummy } = this;
    const { animation } = hero;
    const isMoving = way !== undefined && !hero.isCharging;
    const isWalking = isMoving && Boolean(walk || block);
    animation.set("run", isMoving && !isWalking);
    hero.watch(dummy, !isMoving && !hero.isCharging && hero.distanceTo(dummy) < RANGES.engaged);

    // Each clip serves a little more than its own half of the circle, so that a sidestep does not flip between them.
    const limit = Math.PI / 2 + (animation.get("retreat") ? -0.1 : 0.1);
    if (isWalking) animation.set("retreat", Math.abs(turnBetween(hero.heading, way)) > limit);
    const speeds = hero.isTwoHanded ? WALKS.twoHanded : WALKS.oneHanded;
    const speed = isWalking ? (animation.get("retreat") ? speeds.retreat : speeds.advance) : 0;
    animation.set("velocity", [speed * Math.sin(way ?? 0), speed * Math.cos(way ?? 0)]);

    const steer = (heading: number, rate: number) => (hero.heading = turnToward(hero.heading, heading, rate, dt));
    if (isMoving && animation.isIn("Moves/Roll")) steer(way, RATES.roll);
    else if (isMoving && animation.isIn("Moves/Run")) steer(way, RATES.run);
    else if (animation.isIn("Moves/Walk") || hero.isCharging) steer(hero.headingTo(dummy), RATES.face);
  }

  private act({ way, block, charge, attack, lunge, dodge, changeGrip }: Orders): void {
    const { hero, dummy } = this;
    const { animation } = hero;
    animation.set("block", Boolean(block) && hero.isFree);
    if (changeGrip) hero.changeGrip();
    if (charge && hero.isFree) hero.charge();
    if (!charge) hero.release();

    // A vault keeps the mark that it started with. A lunge follows the dummy, which may be staggering back.
    const vault = dodge && hero.isFree ? vaultFrom(hero, way ?? hero.heading) : undefined;
    if (vault) hero.aim(vault.mark, vault.heading);
    else if (!animation.isIn("Moves/Vault")) hero.aim(inFrontOf(dummy, hero), hero.headingTo(dummy));

    // The graph holds each trigger until it can act on it, so there is no input buffer here.
    if (hero.isCharging) return;
    if (attack) animation.set("attack", true);
    if (lunge) animation.set("lunge", true);
    if (dodge) animation.set(vault ? "vault" : "roll", true);
  }

  private collide(): void {
    const { hero, dummy } = this;
    if (hero.distanceTo(dummy) < RANGES.closest) Object.assign(hero, inFrontOf(dummy, hero, RANGES.closest));
    // A fallen body is kept out of things by physics, and its place has to stay under it.
    for (const fighter of dummy.isDown ? [hero] : [hero, dummy]) {
      if (!fighter.animation.isIn("Moves/Vault")) keepOffBarrier(fighter);
      keepClear(fighter);
    }
  }
}

/** The place that is so far from a fighter, on the way to another. */
function inFrontOf(fighter: Fighter, other: Place, distance = RANGES.lunge): Place {
  const heading = fighter.headingTo(other);
  return { x: fighter.x + distance * Math.sin(heading), z: fighter.z + distance * Math.cos(heading) };
}

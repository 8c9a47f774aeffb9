// One character of the Combat sample, and its place in the yard. It knows no engine and no page.
import type { SavedState } from "@animgraph/runtime";
import { turnBetween } from "../shared/angles.ts";
import type { Place, Triple } from "../shared/scenery.ts";
import { type Blade, sweep, touches, Trail } from "./blade.ts";
import type { TypedGraph, TypedInstance } from "./combat.animgraph.d.ts";
import type { AnyRagdoll } from "./physics.ts";

const EYE_HEIGHT = 1.55;
/** A blow of this much damage floors a fighter that has a ragdoll: the heavy cut, or the last of a combo. */
const KNOCKDOWN = 25;
/** In newton seconds. */
const SHOVES = { stagger: 30, fall: 130 };

export interface SavedFighter {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  readonly section: string | undefined;
  readonly damage: number;
  readonly damageTaken: number;
  readonly animation: SavedState;
}

export class Fighter implements Place {
  readonly animation: TypedInstance;
  readonly trail: Trail;
  x: number;
  z: number;
  /** Radians about +Y, and 0 faces +Z. */
  heading: number;
  damageTaken = 0;
  /** Without one, it never falls, and staggers by its clip alone. */
  ragdoll: AnyRagdoll | undefined;
  /** What the swing would do now: nothing outside its hit frames, or once it has landed. */
  private damage = 0;
  /** The part of the heavy cut that is playing. */
  private section: string | undefined;
  private swept: Blade[] = [];

  constructor(graph: TypedGraph, { x, z }: Place, heading: number, trailColour: Triple) {
    this.animation = graph.createInstance();
    this.trail = new Trail(trailColour);
    [this.x, this.z, this.heading] = [x, z, heading];
    this.place();
  }

  /** Whether it is standing or on its way, and so free to start something. */
  get isFree(): boolean {
    const busy = ["Moves/Combo", "Moves/Lunge", "Moves/Roll", "Moves/Vault", "Moves/Stagger"] as const;
    return !this.isCharging && !busy.some((state) => this.animation.isIn(state));
  }

  /** From the blow that floors it until it stands again. */
  get isDown(): boolean {
    return this.animation.states.some((path) => path.startsWith("Falls/") && path !== "Falls/Upright");
  }

  get isCharging(): boolean {
    return this.section !== undefined;
  }

  get isTwoHanded(): boolean {
    return this.animation.clipSet === "twoHanded";
  }

  headingTo({ x, z }: Place): number {
    return Math.atan2(x - this.x, z - this.z);
  }

  distanceTo({ x, z }: Place): number {
    return Math.hypot(x - this.x, z - this.z);
  }

  /** Looks at an enemy, and turns on the spot when it is too far round. */
  watch(enemy: Place, mayTurn: boolean): void {
    this.animation.set("enemy", [enemy.x, EYE_HEIGHT, enemy.z]);
    this.animation.set("turn", mayTurn ? (turnBetween(this.heading, this.headingTo(enemy)) * 180) / Math.PI : 0);
  }

  /** Sets where the graph's Motion Warps lead: a lunge or a vault ends on `mark`, and any move ends at `heading`. */
  aim(mark: Place, heading: number): void {
    this.animation.set("warp", true);
    this.animation.set("mark", [mark.x, 0, mark.z]);
    this.animation.set("facing", [Math.sin(heading), 0, Math.cos(heading)]);
  }

  changeGrip(): void {
    this.animation.useClipSet(this.isTwoHanded ? undefined : "twoHanded", { duration: 0.25 });
  }

  /** Raises the sword, and holds it there until `release`. */
  charge(): void {
    this.animation.play("Special", "Charge");
    this.section = "raise";
  }

  /** Strikes at once if the sword is up, and otherwise as soon as it is. */
  release(): void {
    if (this.section === "hold") this.animation.jumpToSection("Special", "strike");
    else if (this.section === "raise") this.animation.linkSections("Special", "raise", "strike");
  }

  /** Plays a step, and moves by its root motion. */
  advance(dt: number): void {
    const { animation } = this;
    this.place();
    animation.update(dt);
    const { t, r } = animation.rootMotion;
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    this.x += t[0] * cos + t[2] * sin;
    this.z += t[2] * cos - t[0] * sin;
    this.heading += 2 * Math.atan2(r[1], r[3]);

    for (const { name, kind, payload } of animation.events) {
      if (name === "hit") this.damage = kind === "start" ? (payload as { damage: number }).damage : 0;
      if (kind === "section") this.section = name;
      if (kind === "finished" || kind === "interrupted") this.section = undefined;
    }
  }

  /** Follows the sword. Call it once the fighter is placed, and physics has taken this step. */
  followBlade(dt: number): void {
    const blade = { base: this.jointPosition("bladeBase"), tip: this.jointPosition("bladeTip") };
    this.swept = sweep(this.swept.at(-1) ?? blade, blade);
    this.trail.extend(this.swept, this.animation.curve("trail"), dt);
  }

  /** Settles this step's swing against an enemy, and says what came of it. */
  strike(enemy: Fighter): "hit" | "blocked" | undefined {
    const isDodging = enemy.animation.isIn("Moves/Roll") || enemy.animation.isIn("Moves/Vault");
    if (
      this.damage === 0 ||
      this.isDown ||
      isDodging ||
      enemy.isDown ||
      !this.swept.some((blade) => touches(blade, enemy))
    )
      return undefined;
    const { damage } = this;
    this.damage = 0;
    if (enemy.animation.isIn("Arms/Block")) {
      // No transition leads here: the blade bounces off, which is a stagger without its first jolt.
      this.animation.stop("Special");
      this.animation.crossFade("Moves/Stagger", { duration: 0.15, time: 0.05 });
      return "blocked";
    }
    enemy.takeBlow(damage, this.headingTo(enemy));
    return "hit";
  }

  private takeBlow(damage: number, heading: number): void {
    const falls = this.ragdoll !== undefined && damage >= KNOCKDOWN;
    this.damageTaken += damage;
    this.animation.stop("Special");
    this.animation.set("hurt", true);
    this.animation.set("fall", falls);
    const shove = falls ? SHOVES.fall : SHOVES.stagger;
    this.ragdoll?.push("chest", { x: shove * Math.sin(heading), y: 0, z: shove * Math.cos(heading) });
  }

  save(): SavedFighter {
    const { x, z, heading, section, damage, damageTaken } = this;
    const animation = this.animation.saveState();
    return { x, z, heading, section, damage, damageTaken, animation };
  }

  load({ animation, ...rest }: SavedFighter): void {
    Object.assign(this, rest);
    this.animation.loadState(animation);
    // The next update reports the ranges that are under way as new, and a swing that has landed would land again.
    this.place();
    this.animation.update(0);
    this.swept = [];
    this.trail.clear();
  }

  jointPosition(name: string): Triple {
    const start = 16 * this.animation.graph.rig.joints.findIndex((joint) => joint.name === name) + 12;
    const [x = 0, y = 0, z = 0] = this.animation.modelMatrices().subarray(start, start + 3);
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    return [this.x + x * cos + z * sin, y, this.z + z * cos - x * sin];
  }

  place(): void {
    this.animation.place([this.x, 0, this.z], [0, Math.sin(this.heading / 2), 0, Math.cos(this.heading / 2)]);
  }
}

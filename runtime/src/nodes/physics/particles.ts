// The parts of a simulation, in world space. All characters take turns in them: what lasts is in the state.
import type { Guide } from "../../graph/node/guides.ts";
import type { JointFrame } from "../controllers/kit/frame.ts";
import { distance, dot, length, Quat, Real, UP, Vec } from "../controllers/kit/geometry.ts";
import type { JointSettings } from "./chain-fields.ts";

const amount = /* @__PURE__ */ new Real();
const bone = /* @__PURE__ */ new Vec();
const axis = /* @__PURE__ */ new Vec();
const other = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

/** A point that the animation carries. */
export class Anchor {
  readonly frame: JointFrame;
  /** In the frame's own space. */
  readonly offset = new Vec();
  /** Where it was in the pose before, is in this one, and is at the substep between them. */
  readonly before = new Vec();
  readonly now = new Vec();
  readonly at = new Vec();

  /** `away` is from the joint, in the bind pose's model space, which a frame holds while compiling. */
  constructor(frame: JointFrame, away?: Vec) {
    this.frame = frame;
    if (away) frame.toInner(this.offset, other.add(frame.position, away));
  }
}

export interface Collider {
  /** For a sphere, they are the same. */
  readonly from: Anchor;
  readonly to: Anchor;
  readonly radius: number;
}

export function colliderGuide({ from, to, radius }: Collider, scale: Real): Guide {
  return from === to
    ? { kind: "sphere", center: from.now.toArray(), radius: radius * scale.value }
    : { kind: "capsule", from: from.now.toArray(), to: to.now.toArray(), radius: radius * scale.value };
}

export interface ParticleSettings extends JointSettings {
  readonly pinned: boolean;
  readonly colliders: readonly Collider[];
}

/** A joint that swings, or the tip beyond a last one. Its anchor is where the animation would have it. */
export class Particle {
  readonly anchor: Anchor;
  readonly parent: Particle | undefined;
  readonly children: Particle[] = [];
  readonly settings: ParticleSettings;
  readonly position = new Vec();
  /** Its position one substep earlier. */
  readonly previous = new Vec();
  /** From it to its anchor, at the end of the last substep. */
  readonly strain = new Vec();

  constructor(anchor: Anchor, parent: Particle | undefined, settings: ParticleSettings) {
    this.anchor = anchor;
    this.parent = parent;
    // A spread's result may have a new shape in each graph, and V8 boxes the floats that it reads from many shapes.
    const { stiffness, damping, gravityFactor, coneLimit, mass, radius, friction, pinned, colliders } = settings;
    this.settings = { stiffness, damping, gravityFactor, coneLimit, mass, radius, friction, pinned, colliders };
    parent?.children.push(this);
  }

  /** Gives its bone the animated length. With `isShared` the parent yields too, by mass. */
  keepLength(parent: Particle, isShared: boolean): void {
    const own = this.settings.pinned ? 0 : 1 / this.settings.mass;
    const theirs = !isShared || parent.settings.pinned ? 0 : 1 / parent.settings.mass;
    const actual = length(bone.subtract(this.position, parent.position)).value;
    if (own + theirs === 0 || !bone.normalize()) return;
    const excess = (actual - distance(this.anchor.at, parent.anchor.at).value) / (own + theirs);
    amount.value = -excess * own;
    this.position.addScaled(this.position, bone, amount);
    amount.value = excess * theirs;
    parent.position.addScaled(parent.position, bone, amount);
  }

  /** The parent's cone lies about the animated bone, turned as the bone before it has turned. */
  keepInCone(parent: Particle): void {
    axis.subtract(this.anchor.at, parent.anchor.at);
    const grandparent = parent.parent;
    if (grandparent) {
      turn.arc(
        other.subtract(parent.anchor.at, grandparent.anchor.at),
        bone.subtract(parent.position, grandparent.position),
      );
      axis.rotate(turn, axis);
    }
    const limit = (parent.settings.coneLimit * Math.PI) / 180;
    const actual = length(bone.subtract(this.position, parent.position)).value;
    if (!axis.normalize() || dot(bone, axis).value >= actual * Math.cos(limit)) return;
    if (!other.reject(bone, axis).normalize()) other.across(axis);
    amount.value = actual * Math.cos(limit);
    this.position.addScaled(parent.position, axis, amount);
    amount.value = actual * Math.sin(limit);
    this.position.addScaled(this.position, other, amount);
  }

  /** Pushes it out of its colliders, and returns whether it touched one. */
  collide(scale: Real): boolean {
    const { position, settings } = this;
    let touches = false;
    for (let index = 0; index < settings.colliders.length; index++) {
      const { from, to, radius } = settings.colliders[index]!;
      const span = dot(axis.subtract(to.at, from.at), axis).value;
      const along = dot(other.subtract(position, from.at), axis).value;
      amount.value = along <= 0 ? 0 : along >= span ? 1 : along / span;
      const nearest = other.addScaled(from.at, axis, amount);
      amount.value = (radius + settings.radius) * scale.value;
      if (distance(position, nearest).value >= amount.value) continue;
      position.addScaled(nearest, bone.subtract(position, nearest).normalize() ? bone : UP, amount);
      touches = true;
    }
    return touches;
  }
}

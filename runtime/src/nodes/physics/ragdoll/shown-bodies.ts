import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { type Frame, JointFrame } from "../../controllers/kit/frame.ts";
import { length, ORIGIN, Real } from "../../controllers/kit/geometry.ts";
import type { RagdollDescription } from "./read-ragdoll.ts";
import { Rigid, RIGID_SIZE } from "./rigid.ts";

const placed = /* @__PURE__ */ new Rigid();
const parentBody = /* @__PURE__ */ new Rigid();
const weight = /* @__PURE__ */ new Real();

interface Step {
  readonly frame: JointFrame;
  /** The body that places it, or -1 for a joint between bodies. */
  readonly body: number;
  /** Set for a rider. */
  readonly offset: Rigid | undefined;
}

/** Each joint comes after its parent, and after the body that it is placed from. */
function stepsOf({ bodies, riders }: RagdollDescription): Step[] {
  const [steps, seen] = [[] as Step[], new Set<Frame>()];
  const visit = (frame: Frame | undefined) => {
    if (!(frame instanceof JointFrame) || seen.has(frame)) return;
    seen.add(frame);
    const own = bodies.findIndex((body) => body.frame === frame);
    const rider = own < 0 ? riders.find((each) => each.frame === frame) : undefined;
    visit(frame.parent);
    visit(bodies[rider?.body ?? bodies[own]?.parent ?? -1]?.frame);
    steps.push({ frame, body: rider?.body ?? own, offset: rider?.offset });
  };
  for (const { frame } of [...bodies, ...riders]) visit(frame);
  return steps;
}

/**
 * Puts what physics answered into a pose. A joint takes only its body's rotation from its parent's, so no bone
 * stretches, and simulated limbs stay on a trunk that is animated.
 */
export class ShownBodies {
  private readonly bodies: RagdollDescription["bodies"];
  private readonly steps: readonly Step[];
  private readonly first: number;
  /** Whether any body's joint is not below its parent's. */
  private readonly hasLooseBody: boolean;
  /** By body: where the animation has it from its parent. */
  private readonly anchors: readonly Rigid[];

  constructor(description: RagdollDescription, answer: Slot) {
    this.bodies = description.bodies;
    this.steps = stepsOf(description);
    this.first = answer + 1;
    this.hasLooseBody = this.bodies.some(({ parent, isCarried }) => parent >= 0 && !isCarried);
    this.anchors = this.bodies.map(() => new Rigid());
  }

  /** Where a body is in model space. The result is reused. */
  inModel(state: State, character: Frame, body: number): Rigid {
    placed.load(state, this.first + RIGID_SIZE * body);
    character.toInner(placed.position, placed.position);
    // A character that is scaled to almost nothing has its body almost infinitely far away.
    if (!(length(placed.position).value < 1e12)) placed.position.copy(ORIGIN);
    placed.rotation.relative(character.rotation, placed.rotation);
    return placed;
  }

  write(state: State, pose: Address, character: Frame, weights: Float64Array): void {
    const { steps, bodies, first, anchors } = this;
    if (this.hasLooseBody) this.readAnchors(pose);
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index]!;
      const { frame, body, offset } = step;
      frame.read(pose);
      if (body >= 0 && weights[body]! > 0) {
        const { parent, frame: own } = bodies[body]!;
        weight.value = weights[body]!;
        if (offset) placed.compose(own, offset);
        else if (parent < 0) this.inModel(state, character, 0);
        else {
          placed.load(state, first + RIGID_SIZE * body);
          placed.relative(parentBody.load(state, first + RIGID_SIZE * parent), placed);
          placed.position.copy(anchors[body]!.position);
          placed.compose(bodies[parent]!.frame, placed);
        }
        this.place(step, pose);
      }
      frame.refresh();
    }
  }

  /** Moves each body's joints in model space. The frames must hold the pose. */
  move(pose: Address, moves: readonly Rigid[]): void {
    const { steps } = this;
    weight.value = 1;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index]!;
      const { frame, body } = step;
      // A frame keeps its old place until it is refreshed, although its parent has moved.
      if (body >= 0) {
        placed.copy(frame).compose(moves[body]!, placed);
        this.place(step, pose);
      }
      frame.refresh();
    }
  }

  /** Writes `placed` at `weight`. */
  private place({ frame, body, offset }: Step, pose: Address): void {
    frame.setRotation(placed.rotation);
    frame.writeRotation(pose, weight);
    if (!offset && this.bodies[body]!.isCarried) return;
    frame.setPosition(placed.position);
    frame.writePosition(pose, weight);
  }

  /** A joint that hangs from a control keeps to these, since an engine lets its joints part for a moment in a hard hit. */
  private readAnchors(pose: Address): void {
    const { steps, bodies, anchors } = this;
    for (let index = 0; index < steps.length; index++) {
      const { frame } = steps[index]!;
      frame.read(pose);
      frame.refresh();
    }
    for (let body = 1; body < bodies.length; body++) {
      const { frame, parent } = bodies[body]!;
      anchors[body]!.relative(bodies[parent]!.frame, frame);
    }
  }
}

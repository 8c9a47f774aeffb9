import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

type Ignored = PhysicsBody | PhysicsCharacterController;

/** The membership of a ragdoll that ignores a controller, unless the game has chosen one. */
const RAGDOLL_BIT = 1 << 30;

const isBody = (each: Ignored | undefined): each is PhysicsBody => !!each && "addConstraint" in each;
const isController = (each: Ignored | undefined): each is PhysicsCharacterController =>
  !!each && "checkSupport" in each;

/** A body is passed through by a constraint. A controller moves by queries, which heed only its shape's filter. */
export function readIgnored(ignored: readonly Ignored[], membership: number | undefined) {
  const [bodies, controllers] = [ignored.filter(isBody), ignored.filter(isController)];
  if (bodies.length + controllers.length < ignored.length)
    throw new TypeError(
      "A ragdoll can ignore a PhysicsBody or a PhysicsCharacterController. Of an aggregate, pass its body, and of a mesh its physicsBody.",
    );
  const mask = membership ?? RAGDOLL_BIT;
  const filtered = new WeakSet<object>();
  return {
    ignore: bodies,
    filterMembershipMask: controllers.length > 0 ? mask : membership,
    /** Call it before each step, since a controller gets a new shape when it crouches. */
    hideFromControllers: () => {
      for (let index = 0; index < controllers.length; index++) {
        const { shape } = controllers[index]!;
        if (filtered.has(shape)) continue;
        filtered.add(shape);
        shape.filterCollideMask &= ~mask;
      }
    },
  };
}

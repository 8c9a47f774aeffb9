// Babylon.js has no setters for Havok's spring motors, so these reach past it.
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { HavokPhysicsWithBindings, HP_BodyId, HP_ConstraintId } from "@babylonjs/havok";

export function pluginOf(scene: Scene): HavokPlugin {
  const plugin = (scene as Partial<Scene> | undefined)?.getPhysicsEngine?.()?.getPhysicsPlugin();
  if (plugin?.name === "HavokPlugin") return plugin as HavokPlugin;
  throw new TypeError(
    "Pass a scene whose physics is Havok. Call scene.enablePhysics(gravity, new HavokPlugin(…)) first.",
  );
}

type MotorSetting = "PositionTarget" | "VelocityTarget" | "Stiffness" | "Damping" | "MaxForce";

/**
 * Havok's module also exports its C functions, each under its name with an underscore. They take plain numbers, and so
 * cost a sixth of the declared ones, which copy every handle into the heap.
 */
export type Havok = HavokPhysicsWithBindings &
  Record<`_HP_Constraint_SetAxisMotor${MotorSetting}`, (constraint: bigint, axis: number, value: number) => number>;

export function havokOf(scene: Scene): Havok {
  const havok = pluginOf(scene)._hknp as Partial<Havok>;
  if (havok._HP_Constraint_SetAxisMotorStiffness) return havok as Havok;
  throw new Error("This Havok has no spring motors. Update @babylonjs/havok to 1.3.12 or later.");
}

export const bodyId = (body: PhysicsBody) => (body._pluginData as { hpBodyId: HP_BodyId }).hpBodyId;

export const constraintId = (constraint: PhysicsConstraint) => (constraint._pluginData as HP_ConstraintId[])[0]!;

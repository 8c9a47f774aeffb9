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

export function havokOf(scene: Scene): HavokPhysicsWithBindings {
  const havok = pluginOf(scene)._hknp as Partial<HavokPhysicsWithBindings>;
  if (havok.HP_Constraint_SetAxisMotorStiffness) return havok as HavokPhysicsWithBindings;
  throw new Error("This Havok has no spring motors. Update @babylonjs/havok to 1.3.12 or later.");
}

export const bodyId = (body: PhysicsBody) => (body._pluginData as { hpBodyId: HP_BodyId }).hpBodyId;

export const constraintId = (constraint: PhysicsConstraint) => (constraint._pluginData as HP_ConstraintId[])[0]!;

import type { Vector3 } from "../../rig/rig.ts";

/** Something for a tool to draw, in world space. */
export type Guide =
  /** A goal. */
  | { readonly kind: "point"; readonly at: Vector3 }
  /** Joints that lines connect, root first. */
  | { readonly kind: "chain"; readonly points: readonly Vector3[] }
  /** A ground query with its answer, or a line of sight. */
  | {
      readonly kind: "ray";
      readonly from: Vector3;
      readonly to: Vector3;
      readonly hit?: { readonly point: Vector3; readonly normal: Vector3 } | undefined;
    }
  | { readonly kind: "sphere"; readonly center: Vector3; readonly radius: number }
  /** `from` and `to` are the centres of its ends. */
  | { readonly kind: "capsule"; readonly from: Vector3; readonly to: Vector3; readonly radius: number };

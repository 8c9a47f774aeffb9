// Stand-ins for an object's vectors and matrices, which tell when they are read or written. Accessors on the object
// itself would slow down every loop of the renderer that meets it.
import { Box3, Euler, Matrix4, Quaternion, Sphere, Vector3 } from "three";

interface StandIn {
  readonly real: Record<string, unknown>;
  readonly onTouch: () => void;
}

/** Returns the way to make a stand-in, which calls `onTouch` and then passes to the real value. */
function standIns<Value extends object>({ prototype: base }: { prototype: Value }, keys: readonly string[]) {
  const prototype = Object.create(base) as object;
  for (const key of keys) {
    Object.defineProperty(prototype, key, {
      get(this: StandIn) {
        this.onTouch();
        return this.real[key];
      },
      set(this: StandIn, value: unknown) {
        this.onTouch();
        this.real[key] = value;
      },
    });
  }
  return (real: Value, onTouch: () => void) => Object.assign(Object.create(prototype), { real, onTouch }) as Value;
}

export const lazyVector = /* @__PURE__ */ standIns(Vector3, ["x", "y", "z"]);
export const lazyQuaternion = /* @__PURE__ */ standIns(Quaternion, [
  "_x",
  "_y",
  "_z",
  "_w",
  "_onChangeCallback",
  "isQuaternion",
]);
export const lazyEuler = /* @__PURE__ */ standIns(Euler, ["_x", "_y", "_z", "_order", "_onChangeCallback", "isEuler"]);
export const lazyMatrix = /* @__PURE__ */ standIns(Matrix4, ["elements"]);
export const lazySphere = /* @__PURE__ */ standIns(Sphere, ["center", "radius", "isSphere"]);
export const lazyBox = /* @__PURE__ */ standIns(Box3, ["min", "max", "isBox3"]);

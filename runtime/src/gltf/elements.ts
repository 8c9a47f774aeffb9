// How glTF stores numbers: section 3.6.2 of its specification.
import { quote } from "../format/diagnostics.ts";
import { EXPORT_AGAIN, refuseModel } from "./container.ts";

export interface Component {
  readonly bytes: number;
  /** The integer that stands for 1 in a normalized accessor. */
  readonly one: number;
  readonly read: (view: DataView, at: number) => number;
}

export const FLOAT = 5126;

const components = new Map<number, Component>([
  [5120, { bytes: 1, one: 127, read: (view, at) => view.getInt8(at) }],
  [5121, { bytes: 1, one: 255, read: (view, at) => view.getUint8(at) }],
  [5122, { bytes: 2, one: 32_767, read: (view, at) => view.getInt16(at, true) }],
  [5123, { bytes: 2, one: 65_535, read: (view, at) => view.getUint16(at, true) }],
  [5125, { bytes: 4, one: 2 ** 32 - 1, read: (view, at) => view.getUint32(at, true) }],
  [FLOAT, { bytes: 4, one: 1, read: (view, at) => view.getFloat32(at, true) }],
]);

const sizes = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }));

export function componentOf(type: number): Component {
  return (
    components.get(type) ?? refuseModel(`An accessor has the unknown component type ${quote(type)}. ${EXPORT_AGAIN}`)
  );
}

/** How many components an element has. */
export function sizeOf(type: string): number {
  return sizes.get(type) ?? refuseModel(`An accessor has the unknown type ${quote(type)}. ${EXPORT_AGAIN}`);
}

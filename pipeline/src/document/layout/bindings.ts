import type { ValueType } from "@animgraph/runtime";
import { asList, getKey } from "../json.ts";
import type { Model } from "../model.ts";

export type Amount = number | readonly number[];

/** A key or a gamepad's control that drives a parameter in the viewport. `layout.bindings` lists them by parameter. */
export interface Binding {
  /** A keyboard event's `code`, such as `KeyW`, or a control of a gamepad, such as `LeftStickUp`. */
  readonly input: string;
  /** What a number or a vector becomes while the input is fully held. A Vector3's +Z leads away from the camera. */
  readonly value?: Amount | undefined;
  /** Takes the place of `value` while Shift is held too. */
  readonly shiftValue?: Amount | undefined;
}

export function canBind(type: ValueType | undefined): boolean {
  return type === "bool" || type === "trigger" || takesAmount(type);
}

export function takesAmount(type: ValueType | undefined): boolean {
  return type === "float" || type === "int" || type === "vector2" || type === "vector3";
}

function readAmount(stored: unknown): Amount | undefined {
  return [stored].flat().every(Number.isFinite) ? (stored as Amount) : undefined;
}

/** One for each item of the stored list. An item that cannot be read has an empty `input`. */
export function bindingsOf({ layout }: Pick<Model, "layout">, parameter: string): Binding[] {
  return asList(getKey(layout.bindings, parameter)).map((stored) => {
    const input = getKey(stored, "input");
    return {
      input: typeof input === "string" ? input : "",
      value: readAmount(getKey(stored, "value")),
      shiftValue: readAmount(getKey(stored, "shiftValue")),
    };
  });
}

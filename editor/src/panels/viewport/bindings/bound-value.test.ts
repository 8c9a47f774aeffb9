import { bindingsOf } from "@animgraph/pipeline/document/layout/bindings.ts";
import { readParameter } from "@animgraph/pipeline/document/parameters.ts";
import { expect, test } from "vitest";
import { readGamepads } from "../../../ui/input-devices.ts";
import { boundValue } from "./bound-value.ts";

const valueOf = (stored, bindings, held, shift = false, heading = 0) =>
  boundValue(readParameter("p", stored), bindings, new Map(Object.entries(held)), shift, heading);

test("inputs pull a number from its default, against each other, and no further than the strongest", () => {
  const bindings = [
    { input: "KeyW", value: 2, shiftValue: 4 },
    { input: "KeyS", value: -1 },
    { input: "LeftStickUp", value: 3 },
  ];
  const speed = (held, shift = false) => valueOf({ type: "float" }, bindings, held, shift);
  expect([speed({}), speed({ KeyW: 1 }), speed({ KeyW: 1 }, true), speed({ KeyS: 1 }, true)]).toEqual([
    undefined,
    2,
    4,
    -1,
  ]);
  expect([speed({ KeyW: 1, KeyS: 1 }), speed({ LeftStickUp: 0.5 }), speed({ KeyW: 1, LeftStickUp: 1 })]).toEqual([
    1, 1.5, 3,
  ]);
  expect(valueOf({ type: "int", default: 1 }, bindings, { LeftStickUp: 0.6 })).toBe(2);
});

test("a vector adds its keys by axis, and a flag takes the opposite of its default", () => {
  const keys = [
    { input: "KeyW", value: [0, 1] },
    { input: "KeyA", value: [-1, 0] },
  ];
  expect(valueOf({ type: "vector2" }, keys, { KeyW: 1, KeyA: 1 })).toEqual([-1, 1]);
  expect(valueOf({ type: "bool", default: true }, keys, { KeyW: 1 })).toBe(false);
  expect(valueOf({ type: "bool" }, keys, { KeyW: 0.3 })).toBeUndefined();
});

test("a vector3 is no faster on a diagonal, and turns with the camera", () => {
  const bindings = [
    { input: "KeyW", value: [0, 0, 2], shiftValue: [0, 0, 4] },
    { input: "KeyA", value: [2, 0, 0], shiftValue: [4, 0, 0] },
    { input: "KeyS", value: [0, 0, -2] },
    { input: "LeftStickUp", value: [0, 0, 4] },
    { input: "LeftStickLeft", value: [4, 0, 0] },
  ];
  const velocity = (held, shift = false, heading = 0) => valueOf({ type: "vector3" }, bindings, held, shift, heading);
  expect(velocity({ KeyW: 1, KeyA: 1 })).toEqual([1.414, 0, 1.414]);
  expect(velocity({ KeyW: 1, KeyA: 1 }, true)).toEqual([2.828, 0, 2.828]);
  expect(velocity({ KeyW: 1, KeyS: 1 })).toEqual([0, 0, 0]);
  expect(velocity({ LeftStickUp: 0.4, LeftStickLeft: 0.3 })).toEqual([1.2, 0, 1.6]);
  // Looking along +X, the left hand is towards -Z.
  expect(velocity({ KeyW: 1 }, false, Math.PI / 2)).toEqual([2, 0, 0]);
  expect(velocity({ KeyA: 1 }, false, Math.PI / 2)).toEqual([0, 0, -2]);
});

test("a standard gamepad's first button is A, and its second axis is negative upward", () => {
  const pad = { buttons: [{ value: 1 }, { value: 0 }], axes: [0.1, -1, 1, 0] };
  expect(Object.fromEntries(readGamepads([null, pad]))).toEqual({ ButtonA: 1, LeftStickUp: 1, RightStickRight: 1 });
});

test("bindings that cannot be read do nothing", () => {
  const bindings = bindingsOf({ layout: { bindings: { p: [null, { input: "KeyW", value: "fast" }] } } }, "p");
  expect(valueOf({ type: "float", default: 2 }, bindings, { KeyW: 1 })).toBe(2);
});

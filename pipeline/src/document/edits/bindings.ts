import { asList, getKey, withInnerKey, withKey } from "../json.ts";
import { type Amount, type Binding, bindingsOf, takesAmount } from "../layout/bindings.ts";
import type { Edit, Model } from "../model.ts";
import { type Parameter, readParameter } from "../parameters.ts";

const VECTOR_DIRECTIONS = [
  [/^KeyA$|Left$/, [-1, 0]],
  [/^KeyD$|Right$/, [1, 0]],
  [/^KeyS$|Down$/, [0, -1]],
] as const;

function updateBindings(parameter: string, change: (stored: readonly unknown[]) => readonly unknown[]): Edit {
  return (model) => {
    const list = change(asList(getKey(model.layout.bindings, parameter)));
    const layout = withInnerKey(model.layout, "bindings", parameter, list.length > 0 ? list : undefined);
    return layout === model.layout ? model : { ...model, layout };
  };
}

function directionOf(input: string) {
  return VECTOR_DIRECTIONS.find(([pattern]) => pattern.test(input) && !input.startsWith("Shift"))?.[1];
}

/** The way that an input points, for someone who looks along +Z and so has +X on their left. */
function alongGround(input: string, length: number): number[] {
  const [right, forward] = directionOf(input) ?? [0, 1];
  return [0 - right * length, 0, forward * length];
}

/** An end of the parameter's range: the low one for an input that points left or down. */
function likelyAmount({ type, min = -1, max = 1 }: Parameter, input: string): Amount {
  const direction = directionOf(input);
  if (type === "vector3") return alongGround(input, 1);
  if (type === "vector2") return (direction ?? [0, 1]).map((part) => (part < 0 ? min : part * max));
  return min < 0 && direction?.some((part) => part < 0) ? min : max;
}

export function addBinding(name: string, input: string): Edit {
  return (model) => {
    if (bindingsOf(model, name).some((each) => each.input === input)) return model;
    const parameter = readParameter(name, getKey(model.settings.parameters, name));
    const added = takesAmount(parameter.type) ? { input, value: likelyAmount(parameter, input) } : { input };
    return updateBindings(name, (list) => [...list, added])(model);
  };
}

/** Binds WASD and the left stick to a velocity. The keys give the `walk` speed, and with Shift the `run` speed. */
export function bindSteering(name: string, { walk, run }: { readonly walk: number; readonly run: number }): Edit {
  const keys = ["KeyW", "KeyA", "KeyS", "KeyD"].map((input) => ({
    input,
    value: alongGround(input, walk),
    ...(run > walk && { shiftValue: alongGround(input, run) }),
  }));
  const stick = ["Up", "Left", "Down", "Right"]
    .map((way) => `LeftStick${way}`)
    .map((input) => ({ input, value: alongGround(input, run) }));
  return updateBindings(name, () => [...keys, ...stick]);
}

export function setBindingKey<Key extends keyof Binding>(
  name: string,
  index: number,
  key: Key,
  value: Binding[Key],
): Edit {
  return updateBindings(name, (list) => list.map((item, at) => (at === index ? withKey(item, key, value) : item)));
}

export function removeBinding(name: string, index: number): Edit {
  return updateBindings(name, (list) => list.toSpliced(index, 1));
}

/** Gives a parameter the bindings that it has in another graph. */
export function copyBindings(name: string, source: Model): Edit {
  return updateBindings(name, () => asList(getKey(source.layout.bindings, name)));
}

/** Hands a parameter's bindings to its new name, or removes them. */
export function moveBindings(from: string, to: string | undefined): Edit {
  return (model) => {
    const cleared = updateBindings(from, () => [])(model);
    return to === undefined ? cleared : updateBindings(to, () => asList(getKey(model.layout.bindings, from)))(cleared);
  };
}

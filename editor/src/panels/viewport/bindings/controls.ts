import { getKey, sameJson } from "@animgraph/pipeline/document/json.ts";
import { type Binding, bindingsOf, canBind } from "@animgraph/pipeline/document/layout/bindings.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { type Parameter, parameterNames, readParameter } from "@animgraph/pipeline/document/parameters.ts";
import type { Literal } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { currentModel, currentPlayer, currentSource } from "../../../state/workspace.ts";
import { type Held, isBindableKey, watchGamepads } from "../../../ui/input-devices.ts";
import { pictureStore } from "../scene/picture.ts";
import { boundValue } from "./bound-value.ts";

interface Controls {
  /** Whether the viewport has the focus, and so the bindings act. */
  readonly active: boolean;
  readonly held: Held;
  readonly shift: boolean;
  /** The one that was last used. */
  readonly device: "keyboard" | "gamepad";
}

export const controlsStore = createStore<Controls>(() => ({
  active: false,
  held: new Map(),
  shift: false,
  device: "keyboard",
}));

export function boundParameters(model: Pick<Model, "settings" | "layout">): [Parameter, Binding[]][] {
  return parameterNames(model).flatMap((name): [Parameter, Binding[]][] => {
    const parameter = readParameter(name, getKey(model.settings.parameters, name));
    const bindings = bindingsOf(model, name).filter(({ input }) => input !== "");
    return canBind(parameter.type) && bindings.length > 0 ? [[parameter, bindings]] : [];
  });
}

const cameraHeading = () => pictureStore.getState().picture?.lens.heading ?? 0;

/** Lets bound keys and gamepads drive parameters while `view` or its canvas has the focus. Returns what undoes that. */
export function attachControls(view: HTMLDivElement): () => void {
  const keys = new Map<string, number>();
  /** Only changes are sent, so that a trigger fires once per press, and an untouched slider keeps its value. */
  const sent = new Map<string, Literal>();
  let pad: Held = new Map();
  let shift = false;
  let heading = 0;
  let stopWatching: (() => void) | undefined;

  function apply() {
    controlsStore.setState({ held: new Map([...keys, ...pad]), shift });
    send();
  }

  function send() {
    const [model, { held }] = [currentModel(), controlsStore.getState()];
    heading = cameraHeading();
    for (const name of new Set([...parameterNames(model), ...sent.keys()])) {
      const parameter = readParameter(name, getKey(model.settings.parameters, name));
      const bindings = canBind(parameter.type) ? bindingsOf(model, name) : [];
      const value = boundValue(parameter, bindings, held, shift, heading);
      if (sameJson(value, sent.get(name))) continue;
      if (value === undefined) sent.delete(name);
      else sent.set(name, value);
      // A trigger outlasts its key, until a transition or its hold time ends it.
      const isTriggerRelease = parameter.type === "trigger" && value === undefined;
      if (!isTriggerRelease && currentSource().getParameter(name) !== undefined)
        currentPlayer().setParameter(name, value ?? parameter.initial, value !== undefined);
    }
  }

  function isBound(code: string) {
    const bindings = boundParameters(currentModel()).flatMap(([, each]) => each);
    return bindings.some(({ input }) => input === code);
  }

  function onKey(event: KeyboardEvent) {
    if (!controlsStore.getState().active) return;
    const isDown = event.type === "keydown";
    const isOurs = isDown ? isBindableKey(event) && isBound(event.code) : keys.has(event.code);
    if (isOurs) {
      // Neither a shortcut nor the camera may see it.
      event.preventDefault();
      event.stopPropagation();
      controlsStore.setState({ device: "keyboard" });
      if (isDown) keys.set(event.code, 1);
      else keys.delete(event.code);
    }
    // macOS sends no keyup while Cmd is down.
    if (event.metaKey) keys.clear();
    shift = event.shiftKey;
    apply();
    if (event.code === "Escape" && event.target instanceof HTMLElement) event.target.blur();
  }

  function onGamepads(held: Held) {
    if (sameJson([...held], [...pad])) return;
    pad = held;
    controlsStore.setState({ device: "gamepad" });
    apply();
  }

  function onFocus({ target }: FocusEvent) {
    if (target !== view && !(target instanceof HTMLCanvasElement)) return;
    stopWatching ??= watchGamepads(onGamepads);
    controlsStore.setState({ active: true });
  }

  function release() {
    stopWatching?.();
    [stopWatching, pad, shift] = [undefined, new Map(), false];
    keys.clear();
    controlsStore.setState({ active: false });
    apply();
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  view.addEventListener("keydown", onKey, options);
  view.addEventListener("keyup", onKey, options);
  view.addEventListener("focusin", onFocus, options);
  view.addEventListener("focusout", release, options);
  const stopFollowingCamera = pictureStore.subscribe(() => sent.size > 0 && cameraHeading() !== heading && send());
  return () => {
    stopFollowingCamera();
    listening.abort();
    release();
  };
}

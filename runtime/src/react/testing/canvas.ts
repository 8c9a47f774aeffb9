import { act, createRoot, extend } from "@react-three/fiber";
import { Component, createElement, StrictMode, Suspense } from "react";
import * as THREE from "three";
import { onTestFinished } from "vitest";

extend(THREE);
globalThis.IS_REACT_ACT_ENVIRONMENT = true;

class Boundary extends Component {
  state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  componentDidCatch(error) {
    this.props.onError(error);
  }
  render() {
    return this.state.hasFailed ? null : this.props.children;
  }
}

/** React Three Fiber under StrictMode, with a renderer that draws nothing and a clock that the test steps. */
export async function openCanvas() {
  const root = createRoot({});
  const gl = { render: (scene) => scene.updateMatrixWorld(), setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, frameloop: "never", dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  onTestFinished(() => act(async () => root.unmount()));
  const errors = [];
  const onError = (error) => errors.push(error);
  let store;
  return {
    errors,
    state: () => store.getState(),
    /** A new `key` forgets an error. */
    render: (children, key = "") =>
      act(async () => {
        const waiting = createElement(Suspense, { fallback: createElement("group", { name: "fallback" }) }, children);
        store = root.render(createElement(StrictMode, null, createElement(Boundary, { onError, key }, waiting)));
      }),
    play: (seconds, frames = 1) => {
      const { advance, clock } = store.getState();
      for (let frame = 0; frame < frames; frame++) advance(clock.elapsedTime + seconds / frames);
    },
  };
}

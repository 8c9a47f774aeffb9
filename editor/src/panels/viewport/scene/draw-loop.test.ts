import { expect, test, vi } from "vitest";
import { DrawLoop } from "./draw-loop.ts";

function start() {
  const requests = new Map();
  let lastRequest = 0;
  vi.stubGlobal("requestAnimationFrame", (callback) => requests.set(++lastRequest, callback) && lastRequest);
  vi.stubGlobal("cancelAnimationFrame", (request) => requests.delete(request));
  const ready = { scene: true, subject: true };
  const engine = { getRenderingCanvas: () => ({ clientWidth: 1, clientHeight: 1 }), beginFrame() {}, endFrame() {} };
  const scene = { getEngine: () => engine, isReady: () => ready.scene, render: vi.fn<() => void>() };
  const loop = new DrawLoop(scene, { prepare() {}, isReady: () => ready.subject });
  const drawsIn = (frames) => {
    scene.render.mockClear();
    for (let frame = 0; frame < frames; frame++) {
      const due = [...requests.values()];
      requests.clear();
      for (const callback of due) callback();
    }
    return scene.render.mock.calls.length;
  };
  return { loop, ready, drawsIn };
}

test.each(["scene", "subject"])("while the %s loads, only changes are drawn, and then the finished picture", (part) => {
  const { loop, ready, drawsIn } = start();
  ready[part] = false;
  loop.invalidate();
  expect(drawsIn(10)).toBe(1);
  loop.invalidate();
  expect(drawsIn(10)).toBe(1);
  expect(loop.isIdle()).toBe(false);

  ready[part] = true;
  expect(drawsIn(10)).toBe(1);
  expect(loop.isIdle()).toBe(true);
});

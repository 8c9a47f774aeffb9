import { selectTransition } from "../../state/select.ts";
import { currentModel, currentPlayer, currentSource } from "../../state/workspace.ts";
import { readRow, RULER_HEIGHT } from "./rows.ts";
import type { TimelineView } from "./timeline-view.ts";

export const ZOOM_STEP = 1.6;
const WHEEL_PIXELS_PER_DOUBLING = 240;
const LEAP_FRAMES = 10;

function pressKey(event: KeyboardEvent, view: TimelineView) {
  const move = (frames: number) => () =>
    currentPlayer().goToFrame((currentSource().frame ?? 0) + frames * (event.shiftKey ? LEAP_FRAMES : 1));
  const actions: Readonly<Record<string, () => void>> = {
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    Home: move(-Infinity),
    End: move(Infinity),
    Escape: () => currentPlayer().goLive(),
    "+": () => view.zoom(ZOOM_STEP),
    "=": () => view.zoom(ZOOM_STEP),
    "-": () => view.zoom(1 / ZOOM_STEP),
    f: () => view.fit(),
  };
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** Over the rows, the plain wheel is left to scroll them. */
function turnWheel(event: WheelEvent, view: TimelineView, width: number) {
  const { deltaX, deltaY } = event;
  if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) view.window.pan((deltaX || deltaY) / width);
  else if (event.ctrlKey || event.metaKey || event.offsetY < RULER_HEIGHT)
    view.window.zoom(2 ** (-deltaY / WHEEL_PIXELS_PER_DOUBLING), view.find(event).time);
  else return;
  event.preventDefault();
  view.draw();
}

function openTransition(event: MouseEvent, view: TimelineView) {
  const { frame, row } = view.find(event);
  const run = row?.kind === "transitions" && view.tracks?.transitions.findLast(({ from }) => from <= frame);
  if (!run) return;
  const { machine, index } = run.transition;
  currentPlayer().goToFrame(run.from);
  const [id] = [...currentPlayer().compiled.paths].find(([, path]) => path === machine) ?? [];
  if (id !== undefined && currentModel().nodes.has(id)) selectTransition(id, index);
}

/** Scrubs, pans and zooms, until the returned function is called. */
export function attachGestures(canvas: HTMLCanvasElement, view: TimelineView): () => void {
  const listening = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(type: Type, act: (event: HTMLElementEventMap[Type]) => void) =>
    canvas.addEventListener(type, act, { signal: listening.signal, passive: false });
  const drag = (event: PointerEvent) => {
    if (event.buttons & 1) return currentPlayer().goToFrame(view.find(event).frame);
    view.window.pan(-event.movementX / canvas.clientWidth);
    view.draw();
  };
  on("pointerdown", (event) => {
    // A middle press would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    drag(event);
  });
  on("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) return drag(event);
    const { row, frame } = view.find(event);
    canvas.title = row && view.tracks ? readRow(row, view.tracks, frame) : "";
  });
  on("contextmenu", (event) => event.preventDefault());
  on("dblclick", (event) => openTransition(event, view));
  on("wheel", (event) => turnWheel(event, view, canvas.clientWidth));
  on("keydown", (event) => pressKey(event, view));
  return () => listening.abort();
}

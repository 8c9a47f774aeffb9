import type { Recording, Tracks } from "@animgraph/runtime/debug";
import { createStore } from "zustand/vanilla";
import { testStore } from "../../io/recorded-tests/recorded-test.ts";
import { currentTracks } from "../../state/tracks.ts";
import { currentPlayer, currentSource, eachProject, onFrame } from "../../state/workspace.ts";
import { themeStore } from "../../ui/theme.ts";
import { drawTimeline } from "./draw-timeline.ts";
import { readRow, type Row, ROW_HEIGHT, rowsOf, RULER_HEIGHT } from "./rows.ts";
import { Sheet } from "./sheet.ts";
import { TimeWindow } from "./time-window.ts";

const folded = new Set<string>();

/** Keeps the timeline's canvas and readouts up to date past React, which hears only when the list of rows changes. */
export class TimelineView {
  readonly window = new TimeWindow();
  readonly names = createStore<{ readonly rows: readonly Row[] }>(() => ({ rows: [] }));
  tracks: Tracks | undefined;
  #recording: Recording | undefined;
  #revision = 0;
  #rows: readonly Row[] = [];
  #revealed: number | undefined;
  #canvas: HTMLCanvasElement | undefined;
  #size = new DOMRectReadOnly();

  /** Draws on a canvas until the returned function is called. The canvas's parent scrolls, and holds the readouts. */
  readonly attach = (canvas: HTMLCanvasElement): (() => void) => {
    this.#canvas = canvas;
    const resizes = new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect ?? this.#size;
      this.draw();
    });
    resizes.observe(canvas);
    const stops = [
      onFrame(this.draw),
      themeStore.subscribe(this.draw),
      eachProject((project) => testStore(project).subscribe(this.draw)),
    ];
    return () => {
      for (const stop of stops) stop();
      resizes.disconnect();
      this.#canvas = this.#recording = this.tracks = undefined;
    };
  };

  readonly draw = (): void => {
    const [canvas, pen] = [this.#canvas, this.#canvas?.getContext("2d")];
    const { recording, frame, isPast } = currentSource();
    if (!canvas || !pen || this.#size.width === 0) return;
    const tracks = this.#catchUp(recording);
    if (recording.lastFrame < recording.firstFrame) return pen.clearRect(0, 0, canvas.width, canvas.height);
    this.window.cover(recording);
    if (frame !== undefined && frame !== this.#revealed) this.window.reveal(recording.timeOf(frame));
    this.#revealed = frame;
    const { opened } = testStore().getState();
    drawTimeline(new Sheet(pen, recording, this.window, this.#size), {
      tracks,
      rows: this.#rows,
      scrollTop: canvas.parentElement?.scrollTop ?? 0,
      frame,
      inPast: isPast,
      failedFrame: opened?.recording === recording ? opened.difference?.frame : undefined,
    });
    if (frame !== undefined) this.#writeReadouts(canvas, recording, tracks, frame);
  };

  toggleGroup(label: string): void {
    if (!folded.delete(label)) folded.add(label);
    this.#listRows();
    this.draw();
  }

  /** Zooms about the playhead. */
  zoom(factor: number): void {
    this.window.zoom(factor, currentSource().time);
    this.draw();
  }

  fit(): void {
    this.window.fit();
    this.draw();
  }

  /** What lies under a place on the canvas. There is no row on the ruler. */
  find({ offsetX, offsetY }: MouseEvent): { time: number; frame: number; row: Row | undefined } {
    const time = this.window.timeAt(offsetX / this.#size.width);
    const y = offsetY - RULER_HEIGHT + (this.#canvas?.parentElement?.scrollTop ?? 0);
    const row = offsetY < RULER_HEIGHT ? undefined : this.#rows[Math.floor(y / ROW_HEIGHT)];
    return { time, frame: this.#recording?.frameAt(time) ?? 0, row };
  }

  #catchUp(recording: Recording): Tracks {
    const { tracks, revision } = currentTracks();
    if (recording !== this.#recording) this.#revealed = undefined;
    const hasChanged = tracks !== this.tracks || revision !== this.#revision;
    [this.tracks, this.#recording, this.#revision] = [tracks, recording, revision];
    if (hasChanged) this.#listRows();
    return tracks;
  }

  #listRows() {
    const [tracks, recording] = [this.tracks, this.#recording];
    const isEmpty = !tracks || !recording || recording.lastFrame < recording.firstFrame;
    const typeOf = (parameter: string, frame: number) => {
      const graph = recording?.graphAt(frame);
      return graph?.parameters.get(currentPlayer().run.formerName("parameter", parameter, graph))?.type;
    };
    this.#rows = isEmpty ? [] : rowsOf(tracks, typeOf, folded);
    const outline = (rows: readonly Row[]) => rows.map(({ id, depth }) => `${depth} ${id}`).join("\n");
    if (outline(this.#rows) !== outline(this.names.getState().rows)) this.names.setState({ rows: this.#rows });
  }

  #writeReadouts(canvas: HTMLCanvasElement, recording: Recording, tracks: Tracks, frame: number) {
    const place = `Frame ${frame} · ${recording.timeOf(frame).toFixed(2)} s`;
    canvas.ariaValueMin = String(recording.firstFrame);
    canvas.ariaValueMax = String(recording.lastFrame);
    canvas.ariaValueNow = String(frame);
    canvas.ariaValueText = place;
    const rows = new Map(this.#rows.map((row) => [row.id, row]));
    for (const readout of canvas.parentElement?.querySelectorAll<HTMLElement>("[data-readout]") ?? []) {
      const row = rows.get(readout.dataset.readout ?? "");
      const text = row ? readRow(row, tracks, frame) : place;
      if (readout.textContent !== text) readout.textContent = text;
    }
  }
}

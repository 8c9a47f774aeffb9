import type { Graph, Instance, ParameterValue } from "@animgraph/runtime";
import { inspectMachine, inspectNode, type MachineReadings, type NodeReadings } from "@animgraph/runtime/authoring";
import type { Recording } from "@animgraph/runtime/debug";
import { characterStore } from "../character/store.ts";
import { nodePaths, toPlayableDocument } from "@animgraph/pipeline/document/convert.ts";
import { hasGoals } from "@animgraph/pipeline/document/nodes/goals.ts";
import { groundOf } from "@animgraph/pipeline/document/layout/ground.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { onLinkedSourcesChange } from "../files/linked/linked-sources.ts";
import { compileDocument } from "./compile-document.ts";
import type { Guest } from "./guest.ts";
import { Moment } from "./moment.ts";
import { Journey, type Surroundings } from "./journey.ts";
import { Playback } from "./playback.ts";
import { Preview, type PreviewSubject } from "./preview.ts";
import { createReadings } from "./readings.ts";
import { createSignal } from "./signal.ts";
import { movedNodes, type Source } from "./source.ts";
import { playerStore } from "./store.ts";
import { terrains } from "./terrain.ts";
import { createTicker } from "./ticker.ts";

/** The length of one step, in seconds. It is also the default of `animgraph eval`. */
const FRAME_SECONDS = 1 / 60;

const frames = createSignal();
const updates = createSignal();
const ticker = createTicker((seconds) => {
  advance(seconds * playerStore.getState().speed);
  showFrame();
});
const readings = createReadings(inspectNode);
const machineReadings = createReadings(inspectMachine);
/** Recorded frames keep their graphs, whose nodes may have had other paths. */
const sources = new WeakMap<Graph, Source>();
/** On show in place of the run: a frame of the past, or a guest's newest. */
let moment: Moment | undefined;
let playback: Playback | undefined;
let preview: Preview | undefined;
let playedBeforePreview = false;
let source: Source | undefined;
let surroundings: Surroundings = { terrain: terrains.flat, carriesWorld: false };

/** Plays the open document on the current character. It knows nothing of the viewport, and runs without one. */
export const player = {
  /** Begins to follow the document and the character. */
  start(): void {
    if (source) return;
    documentStore.subscribe(() => recompile());
    characterStore.subscribe(() => recompile());
    onLinkedSourcesChange(() => recompile({ filesChanged: true }));
    recompile();
    if (playerStore.getState().playing) player.play();
  },

  play(): void {
    playerStore.setState({ playing: true });
    ticker.start();
  },

  pause(): void {
    playerStore.setState({ playing: false });
    ticker.stop();
    if (moment) showMoment(moment.frame, true);
  },

  /** Pauses, then advances by whole steps, whatever the speed. */
  step(count = 1, dt = FRAME_SECONDS): void {
    player.pause();
    if (moment && !preview && (moment.frame < moment.recording.lastFrame || playerStore.getState().guest))
      return player.goToFrame(moment.frame + count);
    if (!preview) player.goLive();
    for (let frame = 0; frame < count; frame++) advance(dt);
    showFrame();
  },

  /** Goes back to time 0, and keeps the parameters' values. */
  restart(): void {
    if (preview) preview.seek(0);
    else if (playerStore.getState().guest) player.goToFrame(0);
    else if (playback) begin(playback.instance.graph, playback);
    showFrame();
  },

  setSpeed(speed: number): void {
    playerStore.setState({ speed });
  },

  setTravelling(travelling: boolean): void {
    playerStore.setState({ travelling });
    surround();
    showFrame();
  },

  /** Where the character on show has got to. */
  journey(): Journey {
    if (preview || !moment) return (preview ?? playback)?.journey ?? new Journey();
    return moment.recording === playback?.recorder ? playback.journeyAt(moment.frame) : Journey.under(moment.instance);
  },

  /** Seconds played since the last restart, or the place in a preview. */
  time(): number {
    return (preview ?? moment ?? playback)?.time ?? 0;
  },

  /** Shows a subject, paused, and gives it the clock until `endPreview`. Does nothing without a character. */
  preview(subject: PreviewSubject): void {
    if (!source?.rig) return;
    const replaced = preview;
    if (!replaced) playedBeforePreview = playerStore.getState().playing;
    player.pause();
    preview = new Preview(subject, source.model, source.rig, surroundings);
    playerStore.setState({ instance: preview.instance, previewing: subject });
    replaced?.instance.dispose();
    showFrame();
  },

  /** Pauses the preview at a time. */
  seekPreview(time: number): void {
    if (!preview) return;
    player.pause();
    preview.seek(time);
    showFrame();
  },

  /** Goes back to the graph's run, exactly as it was left. */
  endPreview(): void {
    const ended = preview;
    if (!ended) return;
    preview = undefined;
    playerStore.setState({ instance: shown(), previewing: undefined });
    ended.instance.dispose();
    if (playedBeforePreview) player.play();
    else player.pause();
    showFrame();
  },

  /**
   * Throws for an unknown name or a value of the wrong type, as a game's instance does.
   * Ends any preview, which would hide the effect.
   */
  setParameter(name: string, value: ParameterValue): void {
    const { guest } = playerStore.getState();
    player.goLive();
    if (guest?.setParameter) return guest.setParameter(name, value);
    player.host(undefined);
    playback?.setParameter(name, value);
    showChange();
  },

  getParameter(name: string): ParameterValue | undefined {
    const instance = shown();
    return instance?.graph.parameters.has(name) ? instance.get(name) : undefined;
  },

  inspect(nodeId: NodeId): NodeReadings | undefined {
    return readings.at(shown(), shownPath(nodeId));
  },

  /** As `inspect`, but of the preview while there is one. */
  inspectShown(nodeId: NodeId): NodeReadings | undefined {
    if (!preview) return player.inspect(nodeId);
    const path = preview.pathOf(nodeId);
    return path === undefined ? undefined : inspectNode(preview.instance, path);
  },

  /** Undefined while the machine is not running. */
  inspectMachine(nodeId: NodeId): MachineReadings | undefined {
    return machineReadings.at(shown(), shownPath(nodeId));
  },

  /** Sends the character to a state. False during a transition. Throws for a state that is not in the running graph. */
  transitionTo(state: NodeId): boolean {
    player.host(undefined);
    player.goLive();
    const hasMoved = playback?.transitionTo(source?.paths.get(state) ?? "") ?? false;
    showFrame();
    return hasMoved;
  },

  /** The graph's own run, also while a preview is shown, with what it was compiled from. */
  running(): (Source & { readonly instance: Instance }) | undefined {
    return source && playback && { ...source, instance: playback.instance };
  },

  /** What a graph was compiled from. A guest's is taken to be the open document. */
  sourceOf(graph: Graph | undefined): Source | undefined {
    return (graph && sources.get(graph)) ?? source;
  },

  /** The guest's recording, or else the last minute of the graph's own run. A restart or a replay brings another. */
  recording(): Recording | undefined {
    return playerStore.getState().guest?.recording ?? playback?.recorder;
  },

  /** The frame of `recording()` that is on show. Undefined while that holds none, or no longer this one. */
  frame(): number | undefined {
    const recording = player.recording();
    const frame = moment?.frame ?? recording?.lastFrame ?? 0;
    return recording && frame >= recording.firstFrame && frame <= recording.lastFrame ? frame : undefined;
  },

  /** Pauses, and shows a recorded frame everywhere, or the nearest that is held. Playing then runs through the later ones. */
  goToFrame(frame: number): void {
    player.endPreview();
    player.pause();
    showMoment(frame, true);
    showFrame();
  },

  /** Leaves the past, a preview and a guest that is not live. The run is exactly as it was left. */
  goLive(): void {
    player.endPreview();
    const { guest, inPast } = playerStore.getState();
    if (guest && !guest.isLive) return player.host(undefined);
    if (!inPast) return;
    showMoment(guest && Infinity, false);
    if (guest) player.play();
    showFrame();
  },

  /** Shows a guest's newest frame, and follows it while playing. Undefined goes back to the graph's own run. */
  host(guest: Guest | undefined): void {
    const ended = playerStore.getState().guest;
    if (guest === ended) return;
    player.endPreview();
    playerStore.setState({ guest });
    showMoment(guest && Infinity, guest?.isLive === false);
    ended?.onEnd?.();
    if (guest?.isLive) player.play();
    showFrame();
  },

  /** Makes the frame on show the present of the graph's own run, and plays on. The later frames are dropped. */
  playFromHere(): void {
    if (!playback || moment?.recording !== playback.recorder) return;
    playback.rewind(moment.frame, movedSince(moment.instance.graph));
    player.goLive();
    player.play();
  },

  /** Plays the own run's recorded inputs through the graph as it is now. Returns why inputs were left out. */
  replayInputs(): readonly string[] {
    player.host(undefined);
    player.endPreview();
    if (!playback || player.frame() === undefined) return [];
    const skipped = playback.replay(movedSince(playback.recorder.graphAt(playback.recorder.firstFrame)));
    showMoment(moment?.frame, moment !== undefined);
    showFrame();
    return skipped;
  },

  /** Calls back whenever there is something new to show: time passed, or the graph or a parameter changed. */
  onFrame: frames.listen,

  /** Calls back after every step of time, while the instance's `events` and `rootMotion` are that step's. */
  onUpdate: updates.listen,
};

/**
 * In place, a character that has goals takes them along, or it would soon leave them out of sight. On a climb it
 * cannot, for Footplant IK has to see the ground stand still.
 */
function surround() {
  const { model } = documentStore.getState();
  const terrain = terrains[groundOf(model)];
  const carriesWorld = terrain === terrains.flat && !playerStore.getState().travelling && hasGoals(model);
  if (terrain === surroundings.terrain && carriesWorld === surroundings.carriesWorld) return;
  surroundings = { terrain, carriesWorld };
  for (const run of [playback, preview]) run?.enter(surroundings);
  showChange();
}

/** A controller that eases toward its goal would not move while paused, so it is shown where it is heading. */
function showChange() {
  const hasTargets = surroundings.terrain !== terrains.flat || hasGoals(documentStore.getState().model);
  if (hasTargets && !playerStore.getState().playing) (preview ?? playback)?.settle();
  showFrame();
}

/** Compiles nothing when only the layout has changed. */
function recompile({ filesChanged = false } = {}) {
  surround();
  const { model, openCount } = documentStore.getState();
  const rig = characterStore.getState().character?.rig;
  const before = source;
  const sameProject = before?.openCount === openCount;
  const sameRun = sameProject && before.rig === rig;
  const sameGraph = before?.model.nodes === model.nodes && before.model.settings === model.settings;
  if (sameRun && sameGraph && !filesChanged) return;

  source = { model, rig, openCount, paths: nodePaths(model) };
  const document = toPlayableDocument(model);
  // The stamps show in a browser's performance trace, where the editor's benchmark reads them.
  console.timeStamp?.("compiling");
  const { graph, diagnostics } = compileDocument(document, rig);
  console.timeStamp?.("compiled");
  sources.set(graph, source);
  forgetReadings();
  if (playback && sameRun) playback.swap(graph, movedNodes(before.paths, source.paths));
  else begin(graph, sameProject ? playback : undefined);
  console.timeStamp?.("swapped");
  preview?.follow(model);
  playerStore.setState({ diagnostics });
  showChange();
}

function movedSince(graph: Graph): Map<string, string> {
  return movedNodes(player.sourceOf(graph)?.paths ?? new Map(), source?.paths ?? new Map());
}

/** The graph's instance on show, which a preview may be covering. */
function shown(): Instance | undefined {
  return (moment ?? playback)?.instance;
}

function shownPath(nodeId: NodeId): string | undefined {
  return player.sourceOf(shown()?.graph)?.paths.get(nodeId);
}

/** Without a frame, or while the recording has none, it shows the graph's own run. */
function showMoment(frame: number | undefined, isPast: boolean) {
  const [before, recording] = [moment, player.recording()];
  if (frame === undefined || !recording || recording.lastFrame < recording.firstFrame) moment = undefined;
  else {
    const held = Math.min(Math.max(Math.round(frame), recording.firstFrame), recording.lastFrame);
    if (before?.recording !== recording || before.frame !== held) moment = new Moment(recording, held, before);
  }
  forgetReadings();
  const [instance, inPast] = [preview?.instance ?? shown(), isPast && moment !== undefined];
  const state = playerStore.getState();
  if (state.instance !== instance || state.inPast !== inPast) playerStore.setState({ instance, inPast });
  if (before?.instance !== moment?.instance) before?.instance.dispose();
}

/** Plays the recording itself, up to its end. */
function advanceRecording(dt: number) {
  const { guest, inPast } = playerStore.getState();
  if (!moment || !inPast) return showMoment(Infinity, false);
  const { recording, frame } = moment;
  if (frame >= recording.lastFrame) return guest?.isLive === false ? player.pause() : player.goLive();
  const time = moment.time + dt;
  // Sums of the same steps differ in their last bits.
  const reached = recording.frameAt(time + 1e-9);
  showMoment(recording.timeOf(reached) > time + 1e-9 ? reached - 1 : reached, true);
  moment.time = Math.max(moment.time, time);
}

function begin(graph: Graph, parametersFrom: Playback | undefined) {
  const ended = playback;
  playback = new Playback(graph, surroundings, parametersFrom);
  player.endPreview();
  if (playerStore.getState().guest?.isLive === false) player.host(undefined);
  if (!playerStore.getState().guest || !moment) showMoment(undefined, false);
  ended?.dispose();
}

function advance(dt: number) {
  if (!preview && (moment || playerStore.getState().guest)) return advanceRecording(dt);
  (preview ?? playback)?.advance(dt);
  forgetReadings();
  updates.emit();
}

function forgetReadings() {
  readings.forget();
  machineReadings.forget();
}

function showFrame() {
  forgetReadings();
  frames.emit();
}

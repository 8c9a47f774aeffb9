// Curves are mixed at the end of each update, from the clips up to the output, by the weights that the poses were given.
// That is logic, so it needs no pose work, and a node that only mixes its inputs needs no code for it.
import { quote } from "../../format/diagnostics.ts";
import { adviseName } from "../../format/nearest-name.ts";
import type { Compilation } from "../compile/compilation.ts";
import type { Machine } from "../machine/machine.ts";
import type { Cuts } from "../node/definition.ts";
import { isShown, type PoseLink } from "../playback/pose-link.ts";
import { EPSILON, type Slot, type State, type Step } from "../state/state.ts";
import { curveNames } from "./curve-names.ts";
import { CurveRow, type CurveTable } from "./curve-row.ts";
import { CurveSmoother } from "./curve-smoother.ts";
import { CurveTrack } from "./curve-track.ts";

/** A pose that goes into another. Without a row it has no curves. */
interface Part {
  readonly link: PoseLink;
  readonly row: CurveRow | undefined;
}

function tableOf({ records, mirror }: Compilation, names: readonly string[]): CurveTable {
  const indices = new Map(names.map((name, index) => [name, index]));
  const tracks = records.flatMap(({ clips, compilation }) =>
    clips.map(({ clip, options, player }) => {
      const own = Object.entries(clip.settings.curves).flatMap(([name, keys]) => {
        const curve = indices.get(options.mirror ? compilation.mirror.nameOf(name) : name);
        const isEmpty = curve === undefined || keys.length === 0;
        return isEmpty ? [] : new CurveTrack(curve, keys, player.duration, options.reverse === true);
      });
      return [player, own] as const;
    }),
  );
  const partners = Int32Array.from(names, (name) => indices.get(mirror.nameOf(name)) ?? indices.get(name)!);
  return { size: names.length, tracks: new Map(tracks), partners };
}

/** Inputs whose weights sum to the node's own are blended. With more than that, the first is a base for the others. */
function mixInputs(row: CurveRow, out: PoseLink, parts: readonly Part[], share: Slot): Step {
  const base = parts[0]?.link;
  const subtracts = out.delta !== undefined && out.delta !== base?.delta && !base?.isStandIn;
  return (state) => {
    let total = 0;
    for (let index = 0; index < parts.length; index++)
      if (isShown(state, parts[index]!.link)) total += state[parts[index]!.link.weight];
    const isLayered = total > state[out.weight] * (1 + EPSILON);
    for (let index = 0; index < parts.length; index++) {
      const { link, row: theirs } = parts[index]!;
      if (!theirs || !isShown(state, link)) continue;
      const isLayer = isLayered && index > 0;
      state[share] = ((isLayer && subtracts ? -1 : 1) * state[link.weight]) / state[out.weight];
      if (isLayer && !link.delta && !subtracts) row.layerRow(state, theirs, share);
      else row.addRow(state, theirs, share);
    }
  };
}

/** `entries` has the Entry nodes inside each state, which show the state that this machine is leaving. */
function mixStates(
  row: CurveRow,
  out: PoseLink,
  { stack }: Machine,
  states: readonly Part[],
  entries: readonly (readonly PoseLink[])[],
  share: Slot,
): Step {
  const add = (state: State, part: Part, request: PoseLink) => {
    if (!part.row || !isShown(state, part.link) || !isShown(state, request)) return;
    state[share] = state[request.weight] / state[out.weight];
    row.addRow(state, part.row, share);
  };
  return (state) => {
    const left = states[stack.playing(state, 0).index]!;
    for (let layer = 0; layer <= stack.size(state); layer++) {
      if (!stack.isFirstToPlay(state, layer)) continue;
      const { index, link } = stack.playing(state, layer);
      add(state, states[index]!, link);
      for (let entry = 0; layer > 0 && entry < entries[index]!.length; entry++)
        add(state, left, entries[index]![entry]!);
    }
  };
}

/** Allocates the graph's curves, and returns pairs of a curve's index and a slot that is to hold its value. */
function allocateCurves({ registry, layout }: Compilation, names: readonly string[]): Int32Array {
  for (const name of names) registry.curves.set(name, layout.allocate([0]));
  const readers = registry.curveReaders.flatMap(({ name, slot, warn }) => {
    if (registry.curves.has(name)) return [names.indexOf(name), slot];
    const advice = names.length > 0 ? adviseName(name, names).advice : "Add one on a clip's timeline.";
    warn(`No clip has a curve ${quote(name)}, so this is always 0. ${advice}`);
    return [];
  });
  return Int32Array.from([...names.flatMap((name, index) => [index, registry.curves.get(name)!]), ...readers]);
}

/** Gives a graph its curves. `outerCuts` are those of a fade around the root. */
export function addCurves(compilation: Compilation, root: PoseLink, outerCuts?: Cuts): void {
  const { registry, layout } = compilation;
  const names = curveNames(compilation);
  const outputs = allocateCurves(compilation, names);
  if (names.length === 0) return;
  const table = tableOf(compilation, names);
  const playsCurves = new Set(
    compilation.records.flatMap(({ link, clips }) =>
      clips.some(({ player }) => table.tracks.get(player)!.length > 0) ? link?.origin : [],
    ),
  );
  const spare = new CurveRow(table);
  const share = layout.allocate([0]);
  const rows = new Map<Slot, CurveRow>();
  const partOf = (link: PoseLink): Part => ({ link, row: rows.get(link.origin) });
  const entriesOf = (path: string) =>
    registry.machines.get(path)?.stack.states.flatMap(({ node, link }) => (node.type.junction === "entry" ? link : []));
  const work: { readonly pose: PoseLink; readonly run: Step }[] = [];

  for (const [path, { pose, poseInputs, behaviour }] of registry.probes) {
    // A container that gives an inner node's pose has that node's row.
    if (!pose || rows.has(pose.origin)) continue;
    const machine = registry.machines.get(path);
    // A machine's input comes in through its Pass Through states.
    const inputs = machine ? [] : [...poseInputs.values()].map(partOf);
    const states = machine?.stack.states.map(({ link }) => partOf(link)) ?? [];
    const inertializer = registry.cutsOf(path);
    if (!playsCurves.has(pose.origin) && ![...inputs, ...states].some(({ row }) => row)) continue;
    const row = new CurveRow(table, spare);
    const entries = machine?.stack.states.map(({ node }) => entriesOf(node.path) ?? []) ?? [];
    const fromInputs = mixInputs(row, pose, inputs, share);
    const fromStates = machine && mixStates(row, pose, machine, states, entries, share);
    const smoother = inertializer && new CurveSmoother(layout, path, names, inertializer);
    const run: Step = (state) => {
      row.clear();
      fromInputs(state);
      fromStates?.(state);
      behaviour.curves?.(state, row);
      smoother?.apply(state, row.values);
    };
    rows.set(pose.origin, row);
    work.push({ pose, run });
  }

  const mixed = rows.get(root.origin) ?? new CurveRow(table);
  const values = new Float64Array(names.length);
  const smoother = outerCuts && new CurveSmoother(layout, ".", names, outerCuts);
  // Before the pose work that logic forces, which may read a curve.
  registry.afterUpdate.unshift((state) => {
    for (let index = 0; index < work.length; index++) if (isShown(state, work[index]!.pose)) work[index]!.run(state);
    values.set(mixed.values);
    smoother?.apply(state, values);
    for (let at = 0; at < outputs.length; at += 2) state[outputs[at + 1]!] = values[outputs[at]!]!;
  });
}

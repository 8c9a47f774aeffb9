import { quote } from "../../format/diagnostics.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import type { NameKind, NameObserver } from "../../graph/instance/observer.ts";
import type { HotReload } from "../../load/hot-reload.ts";

interface Use {
  readonly kind: NameKind;
  readonly name: string;
  readonly slot: string;
}

interface Edit {
  readonly graph: Graph;
  /** The graph from the game's files, which its code was written for. */
  readonly loaded: Graph;
  /** The path there of each node that edits have renamed or moved, by its path now. */
  readonly loadedPaths: Map<string, string>;
}

/** So many of an edit's faults are named, and the rest are counted. */
const MOST_NAMED = 3;

function has({ program }: Graph, { kind, name, slot }: Use): boolean {
  if (kind === "parameter") return program.parameters.has(name);
  if (kind === "state") return program.states.addresses.has(name);
  if (kind === "event") return program.registry.eventNames.has(name);
  if (kind === "curve") return program.registry.curves.has(name);
  if (kind === "clip set") return program.clipSets?.names.includes(name) ?? false;
  if (kind === "External Pose node") return program.registry.world.feeds.has(name);
  if (kind === "slot") return program.registry.slotNodes.has(name);
  return program.registry.slotNodes.get(slot)?.[`${kind}s`]?.includes(name) ?? false;
}

function hasNewEvent(graph: Graph, edited: Graph): boolean {
  return [...edited.program.registry.eventNames].some((name) => !graph.program.registry.eventNames.has(name));
}

/** What an edit would break of a use that works in `graph`, if anything. */
function faultOf(use: Use, graph: Graph, edited: Graph): string | undefined {
  const { kind, name, slot } = use;
  if (!has(graph, use)) return undefined;
  const subject = `the ${kind === "slot" ? "Slot" : kind} ${quote(name)}${slot && ` in the Slot ${quote(slot)}`}`;
  // Trying another clip often takes an event away, and that does no harm unless it comes back under another name.
  if (!has(edited, use)) return kind !== "event" || hasNewEvent(graph, edited) ? subject : undefined;
  const [type, newType] = [graph, edited].map(({ parameters }) => parameters.get(name)?.type);
  return kind === "parameter" && type !== newType ? `${subject} of type ${type}` : undefined;
}

function refuseEdit(faults: readonly string[]): never {
  const more = faults.length > MOST_NAMED ? [`${faults.length - MOST_NAMED} more`] : [];
  const names = new Intl.ListFormat("en-GB").format([...faults.slice(0, MOST_NAMED), ...more]);
  throw new Error(`It uses ${names}, which the edited graph lacks. Undo that, or save and change the game's code.`);
}

/**
 * Keeps the editor's edits from making the game's calls throw. It refuses an edit that breaks a name which the game has
 * used. If the game first uses a name after an edit has broken it, the graph that the game loaded comes back in time.
 */
export class NameGuard implements NameObserver {
  private readonly hotReload: HotReload;
  /** By kind, Slot and name as the game spells them, so that a repeated use allocates nothing. */
  private readonly uses = new Map<NameKind, Map<string, Map<string, Use>>>();
  private edit: Edit | undefined;
  private eventsNotedFor: Graph | undefined;

  constructor(hotReload: HotReload) {
    this.hotReload = hotReload;
  }

  willUse(kind: NameKind, name: string, slot = ""): void {
    if (!this.uses.get(kind)?.get(slot)?.has(name)) this.noteUse(kind, name, slot);
  }

  /** Which events the game looks for cannot be seen, so all of the loaded graph's count as used. */
  willReadEvents(): void {
    const loaded = this.playedEdit()?.loaded ?? this.hotReload.latest;
    if (loaded === this.eventsNotedFor) return;
    this.eventsNotedFor = loaded;
    for (const name of loaded.program.registry.eventNames) this.willUse("event", name);
  }

  /** Swaps an edit into every character, or throws the reason why not. `formerPaths` is as for `swap`. */
  playEdit(graph: Graph, formerPaths: ReadonlyMap<string, string>): void {
    const { latest } = this.hotReload;
    const { loaded = latest, loadedPaths = new Map<string, string>() } = this.playedEdit() ?? {};
    const uses = [...this.uses.values()].flatMap((bySlot) => [...bySlot.values()].flatMap((of) => [...of.values()]));
    const faults = uses.flatMap((use) => faultOf(use, has(loaded, use) ? loaded : latest, graph) ?? []);
    if (faults.length > 0) refuseEdit(faults);
    const moved = [...formerPaths].map(([path, former]) => [path, loadedPaths.get(former) ?? former] as const);
    for (const former of formerPaths.values()) loadedPaths.delete(former);
    this.edit = { graph, loaded, loadedPaths: new Map([...loadedPaths, ...moved]) };
    this.hotReload.play(graph, formerPaths);
  }

  /** Undefined once hot reload has replaced it. */
  private playedEdit(): Edit | undefined {
    return this.edit?.graph === this.hotReload.latest ? this.edit : undefined;
  }

  private noteUse(kind: NameKind, name: string, slot: string): void {
    const use = { kind, name: String(name).normalize(), slot: String(slot).normalize() };
    const edit = this.playedEdit();
    if (edit && !edit.loaded.program.isDisposed && faultOf(use, edit.loaded, edit.graph)) {
      // Hot reload passes over a graph that it has played before.
      edit.loaded.observer = undefined;
      this.hotReload.play(edit.loaded, new Map([...edit.loadedPaths].map(([path, loaded]) => [loaded, path])));
    }
    // A name that the game's own graph lacks is about to throw, as it would with no link.
    if (!has(this.hotReload.latest, use) && !(edit && has(edit.loaded, use))) return;
    const bySlot = this.uses.get(kind) ?? new Map<string, Map<string, Use>>();
    this.uses.set(kind, bySlot.set(slot, (bySlot.get(slot) ?? new Map<string, Use>()).set(name, use)));
  }
}

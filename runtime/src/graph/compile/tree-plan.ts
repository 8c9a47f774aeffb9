import { walkWires } from "../../format/check/walk-wires.ts";
import type { GraphNode } from "./compilation.ts";
import { isLayer } from "./layer-input.ts";
import { allocateRequest, forwardRequest, isAsked, type Request } from "../playback/pose-link.ts";
import type { Slot, StateLayout, Step } from "../state/state.ts";

/** One pose wire, as its consumer sees it. */
export interface PoseEdge {
  readonly producer: GraphNode;
  readonly request: Request;
  /** Whether this is the consumer that sets the pose's time when several play it. */
  readonly isFirst: boolean;
}

/** A node that takes inputs and gives nothing works by its effects, so it runs whenever its tree does. */
function isSink({ ports }: GraphNode): boolean {
  return Object.keys(ports.outputs).length === 0 && Object.keys(ports.inputs).length > 0;
}

/** Which nodes of a blend tree run, in what order, and who asks whom for poses. */
export class TreePlan {
  readonly result: GraphNode | undefined;
  /** The nodes that the result, or a node with no output, depends on; producers first. */
  readonly running: readonly GraphNode[];
  private readonly layout: StateLayout;
  private readonly edges = new Map<GraphNode, Map<string, PoseEdge>>();
  private readonly consumers = new Map<GraphNode, Request[]>();
  /** A layer that rests on its base would count that twice. In a tree with one, no pose outweighs the tree. */
  private heaviest: Slot | undefined;

  /** `request` is what the tree itself is asked, and goes straight to whatever feeds its result. */
  constructor(layout: StateLayout, tree: GraphNode, request: Request) {
    this.layout = layout;
    this.result = tree.children.find((node) => node.type.isResult);
    const sinks = tree.children.filter((node) => !node.type.isResult && isSink(node));
    /** The requests of nodes that only read a pose or pass it through. They come last, and leave its time to others. */
    const readers = new Set<Request>();
    this.running = walkWires(this.result ? [this.result, ...sinks] : sinks, {
      wire: ({ node: producer, output }, consumer, input) => {
        if (output.type !== "pose") return;
        const requests = this.consumers.get(producer) ?? [];
        const edge = {
          producer,
          request: consumer === this.result ? request : allocateRequest(layout),
          isFirst: requests.every((each) => readers.has(each)),
        };
        const plays = consumer === this.result || (consumer.ports.outputs.pose?.type === "pose" && !isLayer(consumer));
        if (isLayer(consumer)) this.heaviest = request.weight;
        if (!plays) readers.add(edge.request);
        requests.splice(plays ? requests.findLastIndex((each) => !readers.has(each)) + 1 : Infinity, 0, edge.request);
        this.consumers.set(producer, requests);
        this.edges.set(consumer, (this.edges.get(consumer) ?? new Map<string, PoseEdge>()).set(input, edge));
      },
    });
  }

  edgesInto(consumer: GraphNode): ReadonlyMap<string, PoseEdge> {
    return this.edges.get(consumer) ?? new Map();
  }

  consumerCount(producer: GraphNode): number {
    return this.consumers.get(producer)?.length ?? 0;
  }

  /**
   * What a pose is asked. With one consumer that is the wire's own request. With several, `merge` sums their weights
   * and takes the time from the first that asks, so the pose advances, is sampled and fires its events once.
   */
  requestOf(producer: GraphNode): { request: Request; merge?: Step } {
    const requests = this.consumers.get(producer) ?? [];
    if (requests.length < 2) return { request: requests[0] ?? allocateRequest(this.layout) };
    const merged = allocateRequest(this.layout);
    const { heaviest } = this;
    const merge: Step = (state) => {
      let weight = 0;
      let share = 0;
      let emits = 0;
      for (let index = requests.length - 1; index >= 0; index--) {
        const request = requests[index]!;
        if (!isAsked(state, request)) continue;
        forwardRequest(state, merged, request);
        weight += state[request.weight];
        share = Math.max(share, state[request.share]);
        if (state[request.weight] > 0 && state[request.emits] !== 0) emits = 1;
      }
      state[merged.weight] = heaviest === undefined ? weight : Math.min(weight, state[heaviest]);
      state[merged.share] = share;
      state[merged.emits] = emits;
    };
    return { request: merged, merge };
  }
}

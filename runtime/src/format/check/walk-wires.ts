import type { CheckedNode, Wire } from "../checked.ts";
import type { NodeType } from "../node-type.ts";

export interface WireVisitor<Type extends NodeType> {
  /** Each wire, before what lies behind it. */
  wire?(wire: Wire<Type>, consumer: CheckedNode<Type>, input: string): void;
  /** A wire that leads back to a node on the way here; `ring` starts with that node and ends with the consumer. */
  cycle?(wire: Wire<Type>, consumer: CheckedNode<Type>, input: string, ring: () => CheckedNode<Type>[]): void;
}

function* wiresInto<Type extends NodeType>(node: CheckedNode<Type>): Generator<[string, Wire<Type>]> {
  for (const [input, wires] of node.wires) {
    for (const wire of wires) if (!wire.output.delayed) yield [input, wire];
  }
}

/**
 * Walks upstream, depth first in port order, and returns the nodes with producers before consumers.
 * It keeps its own stack, because a chain may be thousands of nodes long.
 */
export function walkWires<Type extends NodeType>(
  starts: Iterable<CheckedNode<Type>>,
  visitor: WireVisitor<Type> = {},
): CheckedNode<Type>[] {
  const finished = new Set<CheckedNode<Type>>();
  const entered = new Set<CheckedNode<Type>>();
  const way: { node: CheckedNode<Type>; wires: Generator<[string, Wire<Type>]> }[] = [];
  const enter = (node: CheckedNode<Type>) => {
    if (!entered.has(node)) way.push({ node, wires: wiresInto(node) });
    entered.add(node);
  };
  for (const start of starts) {
    enter(start);
    for (let last = way.at(-1); last; last = way.at(-1)) {
      const next = last.wires.next();
      if (next.done) {
        finished.add(last.node);
        way.pop();
        continue;
      }
      const [input, wire] = next.value;
      if (entered.has(wire.node) && !finished.has(wire.node)) {
        const ring = () => way.slice(way.findLastIndex(({ node }) => node === wire.node)).map(({ node }) => node);
        visitor.cycle?.(wire, last.node, input, ring);
      } else {
        visitor.wire?.(wire, last.node, input);
        enter(wire.node);
      }
    }
  }
  return [...finished];
}

import { STACK_LIMIT, type TransitionStack } from "../machine/transition-stack.ts";
import type { NodeBuilder } from "../node/definition.ts";
import type { State, StateLayout } from "../state/state.ts";

/** Declares what a saved state holds of a machine. `keys` names its transitions. */
export function saveMachine(layout: StateLayout, node: NodeBuilder, stack: TransitionStack, keys: string[]): void {
  const names = stack.states.map((each) => each.node.name);
  node.save("", stack.currentIndex, names);
  for (let at = 0; at < STACK_LIMIT; at++) {
    const runs = (state: State) => at < stack.size(state);
    node.save("", stack.indices + at, keys, runs);
    node.save("", stack.sources + at, names, runs);
    node.save("", stack.elapsed + at, "amount", runs);
    node.save("", stack.isTimed + at, "flag", runs);
    node.save("", stack.endings + at, "amount", runs);
  }
  for (const { index, duration } of stack.fades.slice(stack.transitions.length))
    node.save(`${keys[index]} fade`, duration, "amount", (state) => stack.size(state) > 0);
  for (const { index, from, wasReady } of stack.transitions) {
    node.save(`${keys[index]} ready`, wasReady, "flag", (state) => {
      const fade = stack.newest(state);
      return !!fade && (!from || from === fade.to);
    });
  }
  for (const {
    node: { path, actions },
    isIn,
    watchers,
    wrapped,
    held,
    offset,
  } of stack.states) {
    layout.save(path, "entered", isIn, "flag", () => actions.length + watchers.enter.length + watchers.end.length > 0);
    layout.save(path, "wrapped", wrapped, "flag");
    layout.save(path, "offset", offset, "amount");
    if (held) layout.save(path, "holds", held, names);
  }
}

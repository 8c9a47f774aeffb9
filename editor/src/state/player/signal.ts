/** A list of listeners, for things that happen too often to go through a store. */
export function createSignal() {
  const listeners = new Set<() => void>();
  return {
    /** Returns the function that stops listening. */
    listen: (listener: () => void): (() => void) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    clear: () => listeners.clear(),
    emit: () => {
      for (const listener of listeners) listener();
    },
  };
}

// The engines copy a model's hierarchy and settings to its clones, but nothing that is added here. So a clone of a
// bound model is an ordinary model.
export type Undo = () => void;

/** Gives one object methods of its own, in place of its class's. */
export function override<Owner extends object>(owner: Owner, methods: Partial<Owner>): Undo {
  const former = Object.keys(methods).map((name) => [name, Object.getOwnPropertyDescriptor(owner, name)] as const);
  Object.assign(owner, methods);
  return () => {
    for (const [name, own] of former) {
      if (own) Object.defineProperty(owner, name, own);
      else Reflect.deleteProperty(owner, name);
    }
  };
}

export function doNothing(): void {}

export function undoAll(undos: readonly Undo[]): Undo {
  return () => undos.forEach((undo) => undo());
}

/** Where an object of a subclass finds its part of the binding. */
export const BOUND: unique symbol = /* @__PURE__ */ Symbol("animgraph");

/**
 * Returns the way to move an engine's object into a subclass of its own class. All such objects then have one shape,
 * which keeps the engine's loops over them quick. Accessors on each object would not.
 */
export function subclassing<Class extends new (...args: never[]) => object, Part>(
  extend: (Base: Class) => { readonly prototype: { [BOUND]: Part } },
): (owner: InstanceType<Class>, part: Part) => Undo {
  const subclasses = new WeakMap<object, object>();
  return (owner, part) => {
    const base = Object.getPrototypeOf(owner) as object;
    if (!subclasses.has(base)) {
      const { prototype } = extend(base.constructor as Class);
      Reflect.deleteProperty(prototype, "constructor");
      subclasses.set(base, prototype);
    }
    // In this order: V8 gives an object a shape of its own if it gains a property after its prototype has changed.
    const bound = owner as { [BOUND]?: Part | undefined };
    bound[BOUND] = part;
    Object.setPrototypeOf(owner, subclasses.get(base)!);
    return () => {
      Object.setPrototypeOf(owner, base);
      bound[BOUND] = undefined;
    };
  };
}

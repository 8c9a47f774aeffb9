const collected = /* @__PURE__ */ new FinalizationRegistry<() => void>((forget) => forget());

/** Finds values by key for as long as something else keeps them alive. */
export class WeakCache<Value extends object> {
  private readonly values = new Map<string, WeakRef<Value>>();

  get(key: string): Value | undefined {
    return this.values.get(key)?.deref();
  }

  set(key: string, value: Value): Value {
    this.values.set(key, new WeakRef(value));
    collected.register(value, () => this.get(key) ?? this.values.delete(key));
    return value;
  }
}

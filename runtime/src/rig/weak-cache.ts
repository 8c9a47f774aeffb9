/** Remembers what was made for a key for as long as anything else holds it. */
export class WeakCache<Value extends object> {
  private readonly entries = new Map<string, WeakRef<Value>>();
  private readonly collected = new FinalizationRegistry<string>((key) => {
    if (!this.entries.get(key)?.deref()) this.entries.delete(key);
  });

  get(key: string, make: () => Value): Value {
    let value = this.entries.get(key)?.deref();
    if (!value) {
      value = make();
      this.entries.set(key, new WeakRef(value));
      this.collected.register(value, key);
    }
    return value;
  }
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

/** A number that stands for an object inside a cache key. */
export function identityOf(object: object): number {
  const identity = identities.get(object) ?? ++identityCount;
  identities.set(object, identity);
  return identity;
}

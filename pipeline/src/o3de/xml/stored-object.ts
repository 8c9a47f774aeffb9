/** One `Class` element of an O3DE file, with its base classes merged in. It remembers which fields were asked for. */
export class StoredObject {
  readonly className: string;
  readonly value: string;
  /** The elements of a list. */
  readonly items: StoredObject[] = [];
  private fields: Map<string, StoredObject> | undefined;
  private asked: Set<string> | undefined;

  constructor(className: string, value = "") {
    this.className = className;
    this.value = value;
  }

  add(field: string, member: StoredObject): void {
    if (field === "element") this.items.push(member);
    else (this.fields ??= new Map()).set(field, member);
  }

  get(field: string): StoredObject | undefined {
    (this.asked ??= new Set()).add(field);
    return this.fields?.get(field);
  }

  text(field: string): string {
    return this.get(field)?.value ?? "";
  }

  /** 0 for a field that is missing or no number. */
  number(field: string): number {
    const number = Number(this.text(field));
    return Number.isFinite(number) ? number : 0;
  }

  numbers(field: string): number[] {
    return (this.text(field).match(/\S+/g) ?? []).map(Number);
  }

  flag(field: string): boolean {
    return this.text(field) === "true";
  }

  list(field: string): readonly StoredObject[] {
    return this.get(field)?.items ?? [];
  }

  texts(field: string): string[] {
    return this.list(field).map(({ value }) => value);
  }

  get isEmpty(): boolean {
    return this.value === "" && this.items.length === 0 && !this.fields;
  }

  /** The fields that hold something and that nothing has asked for. */
  unread(): [field: string, member: StoredObject][] {
    return [...(this.fields ?? [])].filter(([field, member]) => !this.asked?.has(field) && !member.isEmpty);
  }
}

import { Trash2 } from "lucide-react";
import { asObject } from "../document/json.ts";
import { IconButton } from "../ui/button.tsx";
import { Property } from "../ui/property.tsx";
import { Section } from "./section.tsx";

export interface UnknownKey {
  readonly key: string;
  readonly value: unknown;
  readonly remove: () => void;
}

export function unknownKeys(stored: unknown, known: object, remove: (key: string) => void): UnknownKey[] {
  return Object.entries(asObject(stored))
    .filter(([key]) => !Object.hasOwn(known, key))
    .map(([key, value]) => ({ key, value, remove: () => remove(key) }));
}

/** What a file holds that no definition describes. It stays in the document until the user removes it. */
export function UnknownKeys({ keys }: { readonly keys: readonly UnknownKey[] }) {
  if (keys.length === 0) return null;
  return (
    <Section title="Not recognised">
      {keys.map(({ key, value, remove }, index) => (
        <Property key={index} label={key}>
          <span className="input-source">
            <span className="truncate">{JSON.stringify(value)}</span>
          </span>
          <IconButton icon={Trash2} label={`Remove ${key}`} onClick={remove} />
        </Property>
      ))}
    </Section>
  );
}

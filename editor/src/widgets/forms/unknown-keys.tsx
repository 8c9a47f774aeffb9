import { asObject } from "@animgraph/pipeline/document/json.ts";
import { Trash2 } from "lucide-react";
import { IconButton } from "../../ui/controls/button.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { Place } from "./place.tsx";
import { Section } from "./section.tsx";

export interface UnknownKey {
  readonly key: string;
  /** The path of the object that holds it. */
  readonly within: readonly string[];
  readonly value: unknown;
  readonly remove: () => void;
}

export function unknownKeys(
  stored: unknown,
  known: object,
  within: readonly string[],
  remove: (key: string) => void,
): UnknownKey[] {
  return Object.entries(asObject(stored))
    .filter(([key]) => !Object.hasOwn(known, key))
    .map(([key, value]) => ({ key, within, value, remove: () => remove(key) }));
}

/** What a file holds that no definition describes. It stays in the document until the user removes it. */
export function UnknownKeys({ keys }: { readonly keys: readonly UnknownKey[] }) {
  if (keys.length === 0) return null;
  return (
    <Section title="Not recognised">
      {keys.map(({ key, within, value, remove }, index) => (
        <Place key={index} at={[...within, key]}>
          <Property label={key}>
            <span className="input-source">
              <span className="truncate">{JSON.stringify(value)}</span>
            </span>
            <IconButton icon={Trash2} label={`Remove ${key}`} onClick={remove} />
          </Property>
        </Place>
      ))}
    </Section>
  );
}

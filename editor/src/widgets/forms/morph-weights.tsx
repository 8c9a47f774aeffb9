import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey, type JsonObject, withKey } from "@animgraph/pipeline/document/json.ts";
import { OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { Checkbox } from "../../ui/controls/checkbox.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { matches } from "../../ui/search.ts";

interface MorphWeightsProps {
  /** The mask's keys that stand for morphs. */
  readonly names: readonly string[];
  readonly query: string;
  readonly weights: JsonObject;
  readonly onChange: (weights: JsonObject, gesture?: Gesture) => void;
}

/** The character's morph targets, each with a tick and a weight. */
export function MorphWeights({ names, query, weights, onChange }: MorphWeightsProps) {
  const rows = names
    .map((name) => ({ name, label: name === OTHER_MORPHS ? "All other morphs" : name }))
    .filter(({ label }) => matches(label, query));
  if (rows.length === 0) return null;
  return (
    <>
      <p className="hint">Tick a morph to give it a weight. The others play where a clip animates them.</p>
      <ul className="joint-list" aria-label="Morph targets">
        {rows.map(({ name, label }) => {
          const weight = getKey(weights, name);
          return (
            <li key={name}>
              <label>
                <Checkbox
                  label={label}
                  checked={weight !== undefined}
                  onChange={(ticked) => onChange(withKey(weights, name, ticked ? 1 : undefined))}
                />
                <span className="truncate">{label}</span>
              </label>
              {weight !== undefined && (
                <NumberField
                  label={`Weight of ${label}`}
                  value={typeof weight === "number" ? weight : undefined}
                  min={0}
                  max={1}
                  onChange={(next, gesture) => onChange(withKey(weights, name, next), gesture)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

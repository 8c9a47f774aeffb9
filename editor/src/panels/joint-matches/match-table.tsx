import { extraJoints, setMatch, storedMatch } from "@animgraph/pipeline/character/skeleton-entry.ts";
import type { Rig } from "@animgraph/runtime";
import { ambiguousJoints, lineage } from "@animgraph/runtime/fit";
import { Check, ChevronDown, Minus, TriangleAlert } from "lucide-react";
import { useId, useMemo, useState } from "react";
import { edit } from "../../state/workspace.ts";
import { Checkbox } from "../../ui/controls/checkbox.tsx";
import { Combobox, type ComboboxGroup } from "../../ui/controls/combobox.tsx";

const STATES = {
  matched: { icon: Check, label: "Matched" },
  missed: { icon: Minus, label: "No match" },
  ambiguous: { icon: TriangleAlert, label: "Name repeated" },
};

const DEEPEST_INDENT = 12;

const withoutNamespace = (joint: string) => joint.replace(/^.*:(?=.)/, "");

interface MatchTableProps {
  /** The skeleton's name in the document. */
  readonly name: string;
  readonly entry: unknown;
  readonly character: Rig;
  readonly source: Rig;
}

export function MatchTable({ name, entry, character, source }: MatchTableProps) {
  const id = useId();
  const [missesOnly, setMissesOnly] = useState(false);
  const ambiguous = useMemo(() => new Set(ambiguousJoints(character, source)), [character, source]);
  const match = storedMatch(entry, character, source);
  const extra = extraJoints(match, source);
  const groups: ComboboxGroup[] = [
    { heading: "", options: [{ value: "", label: "None" }] },
    { heading: "Not used yet", options: extra.map((value) => ({ value })) },
    { heading: "In use", options: [...new Map([...match].map(([hint, value]) => [value, { value, hint }])).values()] },
  ];
  const rows = character.joints.map(({ name: joint }, index) => {
    const state: keyof typeof STATES = ambiguous.has(joint) ? "ambiguous" : match.has(joint) ? "matched" : "missed";
    return { joint, state, depth: Math.min(lineage(character, index).length - 1, DEEPEST_INDENT) };
  });
  return (
    <div className="match-table">
      <header>
        <output>
          {match.size} of {character.joints.length} joints match
        </output>
        <label htmlFor={id}>
          <Checkbox id={id} label="Misses only" checked={missesOnly} onChange={setMissesOnly} />
          Misses only
        </label>
      </header>
      <div className="match-rows">
        <table aria-label="Joint matches">
          <thead>
            <tr>
              <th>Character</th>
              <th>Follows</th>
              <th>State</th>
            </tr>
          </thead>
          <tbody>
            {rows
              .filter(({ state }) => !missesOnly || state !== "matched")
              .map(({ joint, state, depth }) => {
                const { icon: Icon, label } = STATES[state];
                const found = match.get(joint);
                return (
                  <tr key={joint} data-state={state}>
                    <th scope="row" className="truncate" title={joint} style={{ paddingLeft: 8 + 8 * depth }}>
                      <bdi>{withoutNamespace(joint)}</bdi>
                    </th>
                    <td>
                      <Combobox
                        searchLabel="Search joints"
                        groups={groups}
                        onChoose={(next) => edit(setMatch(name, joint, next))}
                      >
                        <button
                          type="button"
                          className="select"
                          aria-label={`Source of ${joint}`}
                          title={found}
                          data-empty={!found}
                        >
                          <span className="truncate">
                            <bdi>{found ?? "None"}</bdi>
                          </span>
                          <ChevronDown size={12} aria-hidden />
                        </button>
                      </Combobox>
                    </td>
                    <td className="match-state">
                      <Icon size={12} aria-hidden /> {label}
                    </td>
                  </tr>
                );
              })}
          </tbody>
        </table>
      </div>
      <section className="match-extra" aria-label="Joints that only the clips have">
        <h3>Only in the clips ({extra.length})</h3>
        {extra.length === 0 && <p className="hint">Every joint of the clips is used.</p>}
        <ul>
          {extra.map((joint) => (
            <li key={joint}>{joint}</li>
          ))}
        </ul>
      </section>
    </div>
  );
}

import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey, type JsonObject, withKey } from "@animgraph/pipeline/document/json.ts";
import { morphKeys } from "@animgraph/pipeline/document/morph-keys.ts";
import { OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { useId, useMemo, useState } from "react";
import { useRig } from "../../state/workspace.ts";
import { Checkbox } from "../../ui/controls/checkbox.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { SearchField } from "../../ui/controls/text-field.tsx";
import { onDeleteKey } from "../../ui/focus.ts";
import { search } from "../../ui/search.ts";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { PickJointButton } from "../fields/pick-joint-button.tsx";
import { branchOf, type JointRow, jointRows } from "./joint-tree.ts";

const INDENT = 8;
const DEEPEST_INDENT = 12;

interface MaskProps {
  readonly weights: JsonObject;
  readonly onChange: (weights: JsonObject, gesture?: Gesture) => void;
}

/** The character's joints as a tree and then its morphs, each with a tick and a weight. */
export function JointWeights(mask: MaskProps) {
  const { weights, onChange } = mask;
  const rig = useRig();
  const known = useMemo(() => jointRows(rig), [rig]);
  const morphs = useMemo(() => morphKeys(rig), [rig]);
  const showsMorphs = Boolean(rig?.morphs.length) || Object.keys(weights).some((name) => morphs.has(name));
  const [query, setQuery] = useState("");
  const [withChildren, setWithChildren] = useState(true);
  const withChildrenId = useId();
  const unknown = Object.keys(weights)
    .filter((name) => !morphs.has(name) && !known.some((row) => row.name === name))
    .map((name) => ({ name, depth: 0 }));
  const rows = [...unknown, ...known];

  function tick(row: JointRow, ticked: boolean) {
    const branch = withChildren ? branchOf(rows, row) : [row];
    onChange(
      branch.reduce((all, { name }) => withKey(all, name, ticked ? (getKey(all, name) ?? 1) : undefined), weights),
    );
  }

  return (
    <>
      <div className="joint-tools">
        <SearchField label="Search joints" value={query} onChange={setQuery} />
        <label htmlFor={withChildrenId}>
          <Checkbox id={withChildrenId} label="With children" checked={withChildren} onChange={setWithChildren} />
          With children
        </label>
        <PickJointButton
          label="the mask"
          onPick={(name) => {
            const row = rows.find((each) => each.name === name);
            if (row) tick(row, getKey(weights, name) === undefined);
          }}
        />
      </div>
      <ul className="joint-list" aria-label="Joints">
        {search(rows, query, (row) => row).map((row) => (
          <li key={row.name} style={{ paddingLeft: query ? 0 : Math.min(row.depth, DEEPEST_INDENT) * INDENT }}>
            <Weight
              name={row.name}
              isUnknown={unknown.includes(row)}
              onTick={(ticked) => tick(row, ticked)}
              {...mask}
            />
          </li>
        ))}
      </ul>
      {showsMorphs && <MorphWeights names={[...morphs]} query={query} {...mask} />}
    </>
  );
}

interface MorphWeightsProps extends MaskProps {
  /** The mask's keys that stand for morphs. */
  readonly names: readonly string[];
  readonly query: string;
}

function MorphWeights({ names, query, ...mask }: MorphWeightsProps) {
  const all = names.map((name) => ({ name, label: name === OTHER_MORPHS ? "All other morphs" : name }));
  const rows = search(all, query, ({ label }) => ({ name: label }));
  if (rows.length === 0) return null;
  const tick = (name: string, ticked: boolean) => mask.onChange(withKey(mask.weights, name, ticked ? 1 : undefined));
  return (
    <>
      <p className="hint">Tick a morph to give it a weight. The others play where a clip animates them.</p>
      <ul className="joint-list" aria-label="Morph targets">
        {rows.map(({ name, label }) => (
          <li key={name}>
            <Weight name={name} label={label} onTick={(ticked) => tick(name, ticked)} {...mask} />
          </li>
        ))}
      </ul>
    </>
  );
}

interface WeightProps extends MaskProps {
  readonly name: string;
  readonly label?: string;
  readonly isUnknown?: boolean;
  readonly onTick: (ticked: boolean) => void;
}

function Weight({ name, label = name, isUnknown, onTick, weights, onChange }: WeightProps) {
  const weight = getKey(weights, name);
  return (
    <>
      <label role="presentation" onKeyDown={onDeleteKey(() => weight !== undefined && onTick(false))}>
        <Checkbox label={label} checked={weight !== undefined} onChange={onTick} />
        <span className="truncate">{label}</span>
        {isUnknown && <SeverityIcon severity="error" />}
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
    </>
  );
}

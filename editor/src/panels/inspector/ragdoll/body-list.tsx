import {
  addBody,
  bodyFields,
  limitFields,
  parentBodyOf,
  readRagdollBody,
  removeBody,
  setBody,
  storedBodies,
} from "@animgraph/pipeline/document/edits/ragdoll.ts";
import { getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Rig } from "@animgraph/runtime";
import { ChevronRight, Plus, X } from "lucide-react";
import { type CSSProperties, useEffect, useRef } from "react";
import { useOpened } from "../../../state/opened.ts";
import { openRagdoll } from "../../../state/ragdoll-editing.ts";
import { edit, useModel, useProblems, useRig } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../../ui/focus.ts";
import { SeverityIcon } from "../../../ui/severity-icon.tsx";
import { PickJointButton } from "../../../widgets/fields/pick-joint-button.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import { kilograms } from "./ragdoll-section.tsx";

const { mass, radius, from, to, limits, ...seldomTuned } = bodyFields;
const { bend, side, twist, ...axes } = limitFields;
/** What is tuned most comes first. The top body is joined to nothing, so it has no limits. */
const topFields = { mass, radius, from, to, ...seldomTuned };
const joinedFields = {
  mass,
  radius,
  from,
  to,
  limits: { ...limits, fields: { bend, side, twist, ...axes } },
  ...seldomTuned,
};

interface Row {
  readonly joint: string;
  readonly depth: number;
}

/** Each body after its parent. Those whose parents form a ring come last. */
function rowsOf(bodies: JsonObject, rig: Rig | undefined): Row[] {
  const parents = new Map(Object.keys(bodies).map((joint) => [joint, parentBodyOf(bodies, joint, rig)]));
  const below = (parent: string | undefined, depth: number): Row[] =>
    [...parents].flatMap(([joint, own]) => (own === parent ? [{ joint, depth }, ...below(joint, depth + 1)] : []));
  const rows = below(undefined, 0);
  const inRings = [...parents.keys()].filter((joint) => !rows.some((row) => row.joint === joint));
  return [...rows, ...inRings.map((joint) => ({ joint, depth: 1 }))];
}

export function BodyList() {
  const bodies = storedBodies(useModel(({ settings }) => settings));
  const rig = useRig();
  const free = (rig?.joints ?? []).filter(({ name }) => !Object.hasOwn(bodies, name));
  const groups = [{ heading: "Joints without a body", options: free.map(({ name }) => ({ value: name })) }];

  function add(joint: string) {
    if (rig) edit(addBody(joint, rig));
    openRagdoll(joint);
  }

  const adding = (
    <span className="list-add">
      <Combobox searchLabel="Search joints" groups={groups} onChoose={add}>
        <Button variant="quiet" icon={Plus} disabled={free.length === 0}>
          Add body
        </Button>
      </Combobox>
      <PickJointButton label="a new body" onPick={add} />
    </span>
  );
  return (
    <Section title="Bodies" action={adding}>
      <div>
        {rowsOf(bodies, rig).map((row) => (
          <Place key={row.joint} at={[row.joint]}>
            <BodyRow {...row} stored={getKey(bodies, row.joint)} />
          </Place>
        ))}
      </div>
    </Section>
  );
}

/** One line, which unfolds into the body's fields while it is selected. */
function BodyRow({ joint, depth, stored }: Row & { readonly stored: unknown }) {
  const rig = useRig();
  const isSelected = useOpened(({ ragdoll }) => ragdoll?.body === joint);
  const severity = useProblems(
    ({ problems }) =>
      problems.find(({ path }) => path[0] === "ragdoll" && path[1] === "bodies" && path[2] === joint)?.severity,
  );
  const row = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  const remove = () => edit(removeBody(joint, rig));
  return (
    <fieldset ref={row} className="ragdoll-body" aria-label={joint} style={{ "--depth": depth } as CSSProperties}>
      <header data-selected={isSelected}>
        <button
          type="button"
          aria-expanded={isSelected}
          onClick={() => openRagdoll(isSelected ? undefined : joint)}
          onKeyDown={onDeleteKey(remove)}
        >
          <ChevronRight size={12} aria-hidden />
          <bdi className="truncate">{joint}</bdi>
          {severity && <SeverityIcon severity={severity} />}
          <span className="hint">{kilograms(readRagdollBody(stored).mass)}</span>
        </button>
        <IconButton icon={X} label={`Remove the body of ${joint}`} onClick={remove} />
      </header>
      {isSelected && (
        <div className="property-list">
          <RecordRows
            fields={depth === 0 && !severity ? topFields : joinedFields}
            value={stored}
            onChange={(next, gesture) => edit(setBody(joint, next ?? {}), gesture)}
          />
        </div>
      )}
    </fieldset>
  );
}

import { updateTransition } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { getKey, sameJson, withKey } from "@animgraph/pipeline/document/json.ts";
import { describeTransition } from "@animgraph/pipeline/document/machine/transition-words.ts";
import { transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { readValues } from "@animgraph/pipeline/document/nodes/field-values.ts";
import {
  type Fields,
  interruptionDefaults,
  transitionFields,
  type TransitionSettings,
} from "@animgraph/runtime/authoring";
import { ArrowRight } from "lucide-react";
import { edit, useModel, useProblems } from "../../../state/workspace.ts";
import { type Applies, fieldsThatApply } from "../../../widgets/fields/field-props.ts";
import { ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { FoldedSection, ProblemCallouts, Section } from "../../../widgets/forms/section.tsx";
import { unknownKeys, UnknownKeys } from "../../../widgets/forms/unknown-keys.tsx";
import { ActionsEditor } from "./actions-editor.tsx";
import { ConditionsEditor } from "./conditions-editor.tsx";
import { FadeTimeline } from "./fade-timeline.tsx";
import { WhySection } from "./why-section.tsx";

type Key = keyof typeof transitionFields;

const TIMING: readonly Key[] = ["exitTime", "duration", "offset", "blend"];
const FOLDED: Readonly<Record<string, readonly Key[]>> = {
  "Curve and mask": ["interpolation", "easeInSmoothness", "easeOutSmoothness", "mask"],
  "Sync, events and root motion": ["syncMode", "eventFilterMode", "extractionMode", "fadeHeight"],
  Interruption: (Object.keys(transitionFields) as Key[]).filter((key) => /interrupt|maxBlendWeight/i.test(key)),
};
const PLACED = new Set(["from", "to", "conditions", "actions", ...TIMING, ...Object.values(FOLDED).flat()]);
const SECTIONS = { ...FOLDED, "Priority and more": Object.keys(transitionFields).filter((key) => !PLACED.has(key)) };

/** A transition's fields, with the defaults that its other keys imply. */
function fieldsFor(settings: TransitionSettings): typeof transitionFields {
  const implied = Object.entries(interruptionDefaults(settings));
  return {
    ...transitionFields,
    ...Object.fromEntries(implied.map(([key, value]) => [key, { ...transitionFields[key as Key], default: value }])),
  };
}

/** A flag that is set back to what is implied is left out again. */
function withoutImplied(data: unknown, before: TransitionSettings): unknown {
  return Object.entries(interruptionDefaults(before))
    .filter(([key, value]) => getKey(data, key) === value && before[key as Key] !== value)
    .reduce((rest, [key]) => withKey(rest, key, undefined), data);
}

const applies: Applies<typeof transitionFields> = (settings) => {
  const crossFades = settings.blend === "cross-fade";
  const eases = crossFades && settings.interpolation === "ease-curve";
  const yields =
    crossFades &&
    (settings.canBeInterruptedByOthers || settings.canBeInterruptedByTarget || settings.allowSelfInterruption);
  return {
    allowTransitionsFrom: settings.from === "",
    canRestartState: settings.from === "" || settings.from === settings.to,
    offset: settings.syncMode === "disabled",
    interpolation: crossFades,
    easeInSmoothness: eases,
    easeOutSmoothness: eases,
    eventFilterMode: crossFades,
    fadeHeight: crossFades && settings.extractionMode === "blend",
    canBeInterruptedByOthers: crossFades,
    canBeInterruptedBy: crossFades && settings.canBeInterruptedByOthers,
    canBeInterruptedByTarget: crossFades,
    allowSelfInterruption: crossFades,
    interruptionMode: yields,
    maxBlendWeight: yields && settings.interruptionMode === "allowed-until-blend-weight",
    interruptionBehavior: yields,
  };
};

function pick(fields: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(keys.flatMap((key) => (fields[key] ? [[key, fields[key]]] : [])));
}

export function TransitionInspector({ machine, index }: { readonly machine: NodeId; readonly index: number }) {
  const model = useModel();
  const problems = useProblems(({ within }) => within.get(machine)) ?? [];
  const transition = transitionsOf(model, machine)[index];
  if (!transition) return null;

  const { data } = transition;
  const settings = readValues(transitionFields, data);
  const shown = fieldsThatApply(fieldsFor(settings), data, applies);
  const values: Readonly<Record<string, unknown>> = readValues(shown, data);
  const words = describeTransition(model, transition);
  const replace = (next: unknown, gesture?: Gesture) =>
    edit(
      updateTransition(machine, index, () => withoutImplied(next, settings)),
      gesture,
    );
  const set = (key: string, value: unknown, gesture?: Gesture) => replace(withKey(data, key, value), gesture);
  const setEnd = (end: "from" | "to") => (name: string) => set(end, name || undefined);

  return (
    <Place at={["transitions", index]}>
      <div className="inspector-title transition-title">
        <div>
          <Place at={["from"]}>
            <ReferenceSelect
              label="From"
              to="state"
              value={settings.from}
              optional
              noneLabel="Any state"
              onChange={setEnd("from")}
            />
          </Place>
          <ArrowRight size={14} aria-hidden />
          <Place at={["to"]}>
            <ReferenceSelect label="To" to="state" value={settings.to} onChange={setEnd("to")} />
          </Place>
        </div>
        <output aria-label="When it fires" data-never={words.startsWith("never:")}>
          {words}
        </output>
      </div>
      <ProblemCallouts
        problems={problems.filter(
          ({ node, place }) => node === machine && place[0] === "transitions" && place[1] === index,
        )}
      />
      <WhySection machine={machine} index={index} />
      <ConditionsEditor value={data.conditions} onChange={(next, gesture) => set("conditions", next, gesture)} />
      <Section title="Timing">
        <FadeTimeline model={model} transition={transition} settings={settings} onChange={set} />
        <RecordRows fields={pick(shown, TIMING)} value={data} onChange={replace} />
      </Section>
      <ActionsEditor value={data.actions} onChange={(next, gesture) => set("actions", next, gesture)} />
      {Object.entries(SECTIONS).map(([title, keys]) => {
        const fields = pick(shown, keys);
        const changed = Object.entries(fields).filter(([key, field]) => !sameJson(values[key], field.default));
        return (
          <FoldedSection key={title} title={title} changed={changed.length}>
            <RecordRows fields={fields} value={data} onChange={replace} />
          </FoldedSection>
        );
      })}
      <UnknownKeys keys={unknownKeys(data, transitionFields, [], (key) => set(key, undefined))} />
    </Place>
  );
}

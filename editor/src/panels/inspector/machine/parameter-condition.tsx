import { getKey, type JsonObject, withKey } from "@animgraph/pipeline/document/json.ts";
import { wantedFlag } from "@animgraph/pipeline/document/machine/transition-words.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { readValues } from "@animgraph/pipeline/document/nodes/field-values.ts";
import { readParameter } from "@animgraph/pipeline/document/parameters.ts";
import type { ValueType } from "@animgraph/runtime";
import { transitionFields } from "@animgraph/runtime/authoring";
import { Timer } from "lucide-react";
import { useModel } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { NumberField } from "../../../ui/controls/number-field.tsx";
import { Select } from "../../../ui/controls/select.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";
import { fieldsOfType, type ValueProps } from "../../../widgets/fields/field-props.ts";
import { SCALAR_TYPES } from "../../../widgets/fields/graph-choices.ts";
import { Offered } from "../../../widgets/fields/reference-choices.ts";
import { ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { InlineField } from "./item-section.tsx";

export const TESTABLE_TYPES = [...SCALAR_TYPES, "vector2", "string"];
export const FLAG_OPTIONS = [
  { value: "true", label: "is true" },
  { value: "false", label: "is false" },
];
const TRIGGER_OPTIONS = [
  { value: "true", label: "is triggered" },
  { value: "false", label: "is not triggered" },
];
const TEXT_OPTIONS = [
  { value: "==", label: "=" },
  { value: "!=", label: "≠" },
];
const FIRST_HOLD_SECONDS = 0.2;

const variant = transitionFields.conditions.item;

export function typeOfParameter(model: Model, name: unknown): ValueType | undefined {
  return typeof name === "string" ? readParameter(name, getKey(model.settings.parameters, name)).type : undefined;
}

/** The plainest test that suits the parameter's type. */
export function conditionOn(model: Model, parameter: string): JsonObject {
  const type = typeOfParameter(model, parameter);
  if (type === "vector2") return { type, parameter };
  if (type === "string") return { type: "parameter", parameter, test: "==" };
  return { type: "parameter", parameter, ...(type === "float" || type === "int" ? { test: ">" } : {}) };
}

/** A `parameter` or `vector2` condition. It offers only the tests that suit the parameter's type. */
export function ParameterCondition({ value, onChange }: ValueProps) {
  const model = useModel();
  const { condition } = readValues({ condition: variant }, { condition: value });
  if (condition?.type !== "parameter" && condition?.type !== "vector2") return null;

  const type = typeOfParameter(model, condition.parameter);
  const bound = { fields: fieldsOfType(variant, condition.type), value, onChange };
  const isFlag = condition.type === "parameter" && (type === "bool" || type === "trigger");
  const wanted = isFlag ? wantedFlag(condition) : undefined;
  const isRange = condition.test === "in-range" || condition.test === "not-in-range";
  const isHeld = getKey(value, "timeRequirement") !== undefined;

  function choose(parameter: string) {
    const fresh = conditionOn(model, parameter);
    const before = conditionOn(model, condition && "parameter" in condition ? condition.parameter : "");
    // The test is kept wherever it still makes sense, and when a missing parameter is being replaced.
    const keepsTest = fresh.type === condition?.type && (!type || fresh.test === before.test);
    onChange(keepsTest ? withKey(value, "parameter", parameter) : fresh);
  }

  function setFlag(flag: string) {
    const isOff = flag === "false";
    onChange(withKey(withKey(value, "test", isOff ? "==" : undefined), "value", isOff ? false : undefined));
  }

  const text = condition.test !== "is-true" && typeof condition.value === "string" ? condition.value : "";
  const textTest = condition.test === "==" ? "==" : "!=";
  const setTextTest = (test: string, next: string) => onChange(withKey(withKey(value, "test", test), "value", next));

  const comparison =
    type === "string" ? (
      <>
        <span className="inline-test" data-short>
          <Select label="Test" value={textTest} options={TEXT_OPTIONS} onChange={(test) => setTextTest(test, text)} />
        </span>
        <Place at={["value"]}>
          <TextField label="Value" value={text} onCommit={(next) => setTextTest(textTest, next)} />
        </Place>
      </>
    ) : (
      <>
        <span className="inline-test" data-short={!isRange && condition.test !== "is-true"}>
          <InlineField id="test" {...bound} />
        </span>
        {condition.test !== "is-true" && (
          <Place at={["value"]}>
            <NumberField
              label="Value"
              value={Number(condition.value ?? 0)}
              integer={type === "int"}
              step={type === "int" ? 1 : 0.1}
              onChange={(next, gesture) => onChange(withKey(value, "value", next), gesture)}
            />
          </Place>
        )}
        {isRange && <span className="hint">to</span>}
        {isRange && <InlineField id="rangeValue" {...bound} />}
      </>
    );
  const needsSecondLine = wanted === undefined && (isRange || condition.type === "vector2" || type === "string");

  return (
    <div className="property-list">
      <div className="inline-fields">
        <Place at={["parameter"]}>
          <Offered value={TESTABLE_TYPES}>
            <ReferenceSelect label="Parameter" to="parameter" value={condition.parameter} onChange={choose} />
          </Offered>
        </Place>
        <InlineField id="operation" {...bound} />
        {wanted !== undefined && (
          <Select
            label="Test"
            value={String(wanted)}
            options={type === "trigger" ? TRIGGER_OPTIONS : FLAG_OPTIONS}
            onChange={setFlag}
          />
        )}
        {wanted === undefined && !needsSecondLine && comparison}
        {condition.type === "parameter" && (type !== "trigger" || isHeld) && (
          <span className="list-actions">
            <IconButton
              icon={Timer}
              label="Must hold for a time"
              pressed={isHeld}
              onClick={() => onChange(withKey(value, "timeRequirement", isHeld ? undefined : FIRST_HOLD_SECONDS))}
            />
          </span>
        )}
      </div>
      {needsSecondLine && <div className="inline-fields inline-more">{comparison}</div>}
      {isHeld && (
        <div className="inline-fields inline-more">
          <span className="hint">for at least</span>
          <InlineField id="timeRequirement" {...bound} />
        </div>
      )}
    </div>
  );
}

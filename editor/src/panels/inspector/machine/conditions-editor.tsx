import { getKey } from "@animgraph/pipeline/document/json.ts";
import { type Fields, transitionFields } from "@animgraph/runtime/authoring";
import { useModel } from "../../../state/workspace.ts";
import { type Applies, fieldsThatApply, type ValueProps } from "../../../widgets/fields/field-props.ts";
import { type OfferedTypes, parameterChoices } from "../../../widgets/fields/graph-choices.ts";
import { Offered } from "../../../widgets/fields/reference-choices.ts";
import { VariantEditor } from "../../../widgets/forms/field-editor.tsx";
import { type ItemProps, ItemSection } from "./item-section.tsx";
import { conditionOn, ParameterCondition, TESTABLE_TYPES } from "./parameter-condition.tsx";

const field = transitionFields.conditions;
/** Keeps the types apart from parameters of the same names, among the choices. */
const PARAMETER_MARK = ":";

const OFFERED = new Map<unknown, OfferedTypes>([
  ["tag", ["bool"]],
  ["motion", ["motion"]],
  ["state", ["state"]],
]);

const applies: Applies<Fields> = ({ useRandomization, mode, test }) => ({
  countdownTime: useRandomization === false,
  minRandomTime: useRandomization === true,
  maxRandomTime: useRandomization === true,
  playTime: mode === undefined ? test === "has-reached-specified-playtime" : mode !== "reached-end",
  numLoops: test === "has-reached-max-num-loops",
  timeValue: test === "has-reached-specified-play-time" || test === "has-less-play-time-left",
  event: test === "motion-event",
});

const isOnParameter = (type: unknown) => type === "parameter" || type === "vector2";

export function ConditionsEditor(props: ValueProps) {
  const model = useModel();
  const parameters = parameterChoices(model, TESTABLE_TYPES).map(({ heading, options }) => ({
    heading,
    options: options.map(({ value, hint }) => ({ value: PARAMETER_MARK + value, label: value, hint })),
  }));
  const others = Object.entries(field.item.options).flatMap(([value, { label }]) =>
    isOnParameter(value) ? [] : { value, label },
  );
  const create = (choice: string) =>
    choice.startsWith(PARAMETER_MARK) ? conditionOn(model, choice.slice(PARAMETER_MARK.length)) : { type: choice };
  const choices = [...parameters, { heading: "Other conditions", options: others }];
  return <ItemSection id="conditions" field={field} choices={choices} create={create} Item={Condition} {...props} />;
}

function Condition({ value, onChange }: ItemProps) {
  const type = getKey(value, "type");
  if (isOnParameter(type)) return <ParameterCondition value={value} onChange={onChange} />;
  const narrow = (fields: Fields) => fieldsThatApply(fields, value, applies);
  return (
    <div className="field-box">
      <Offered value={OFFERED.get(type)}>
        <VariantEditor field={field.item} label="Condition" value={value} onChange={onChange} narrow={narrow} />
      </Offered>
    </div>
  );
}

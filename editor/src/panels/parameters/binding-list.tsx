import { addBinding, removeBinding, setBindingKey } from "@animgraph/pipeline/document/edits/bindings.ts";
import { type Binding, bindingsOf } from "@animgraph/pipeline/document/layout/bindings.ts";
import type { Parameter } from "@animgraph/pipeline/document/parameters.ts";
import { Plus, X } from "lucide-react";
import { edit, useModel } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { PropertyLabel } from "../../ui/controls/property.tsx";
import { inputLabel, isGamepadInput } from "../../ui/input-devices.ts";
import { VectorField } from "../../widgets/fields/value-fields.tsx";
import { InputButton } from "./input-button.tsx";
import "./binding-list.css";

const HELP = "Keys and gamepad controls that drive it while the viewport has the focus. A game makes its own.";

export function BindingList({ parameter }: { readonly parameter: Parameter }) {
  const { name } = parameter;
  const layout = useModel(({ layout }) => layout);
  return (
    <fieldset className="binding-list" aria-label={`Bindings of ${name}`}>
      <div className="spread-row">
        <PropertyLabel label="Bindings" help={HELP} />
        <InputButton label="Bind a key" onInput={(input) => edit(addBinding(name, input))}>
          <Plus size={14} aria-hidden />
          Bind a key
        </InputButton>
      </div>
      {bindingsOf({ layout }, name).map((binding, index) => (
        <div className="binding" key={index}>
          <InputButton
            label={`Change ${inputLabel(binding.input)}`}
            onInput={(input) => edit(setBindingKey(name, index, "input", input))}
          >
            <span className="truncate">{inputLabel(binding.input)}</span>
          </InputButton>
          <Effect parameter={parameter} binding={binding} index={index} />
          <IconButton
            icon={X}
            label={`Unbind ${inputLabel(binding.input)}`}
            onClick={() => edit(removeBinding(name, index))}
          />
        </div>
      ))}
    </fieldset>
  );
}

interface EffectProps {
  readonly parameter: Parameter;
  readonly binding: Binding;
  readonly index: number;
}

function Effect({ parameter: { name, type, initial }, binding, index }: EffectProps) {
  if (type === "trigger") return <span className="binding-effect">Fires it</span>;
  if (type === "bool") return <span className="binding-effect">{initial ? "Off" : "On"} while held</span>;
  const label = `Value for ${inputLabel(binding.input)}`;
  if (typeof initial === "object") {
    const vector = (key: "value" | "shiftValue") => (
      <VectorField
        label={key === "value" ? label : `${label} with Shift`}
        value={initial.map((rest, axis) => [binding[key] ?? binding.value].flat()[axis] ?? rest)}
        onChange={(next, gesture) => edit(setBindingKey(name, index, key, next), gesture)}
      />
    );
    return (
      <>
        {vector("value")}
        {type === "vector3" && !isGamepadInput(binding.input) && (
          <div className="binding-shift">
            <span>+ Shift</span>
            {vector("shiftValue")}
          </div>
        )}
      </>
    );
  }
  const number = (key: "value" | "shiftValue") => (
    <NumberField
      label={key === "value" ? label : `${label} with Shift`}
      placeholder={key === "value" ? "value" : "Shift"}
      value={[binding[key]].flat()[0]}
      integer={type === "int"}
      onChange={(next, gesture) => edit(setBindingKey(name, index, key, next), gesture)}
      onClear={() => edit(setBindingKey(name, index, key, undefined))}
    />
  );
  return (
    <div className="binding-values">
      {number("value")}
      {!isGamepadInput(binding.input) && number("shiftValue")}
    </div>
  );
}

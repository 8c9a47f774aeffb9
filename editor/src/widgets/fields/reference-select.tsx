import { ChevronDown } from "lucide-react";
import { Combobox, type ComboboxGroup } from "../../ui/controls/combobox.tsx";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { PickJointButton } from "./pick-joint-button.tsx";
import { type ReferenceTarget, useReferenceChoices } from "./reference-choices.ts";

interface ReferenceSelectProps {
  readonly label: string;
  readonly to: ReferenceTarget;
  /** Empty when none is chosen. */
  readonly value: string;
  /** Offers "None", which gives an empty name. */
  readonly optional?: boolean;
  /** What to call the empty name of an optional one. */
  readonly noneLabel?: string;
  readonly onChange: (name: string) => void;
}

export function ReferenceSelect({ to, ...rest }: ReferenceSelectProps) {
  const select = <ChoiceSelect {...rest} searchLabel={`Search ${to}s`} choices={useReferenceChoices(to)} />;
  if (to !== "joint") return select;
  return (
    <span className="joint-field">
      {select}
      <PickJointButton label={rest.label} onPick={rest.onChange} />
    </span>
  );
}

interface ChoiceSelectProps extends Omit<ReferenceSelectProps, "to"> {
  readonly searchLabel: string;
  readonly choices: readonly ComboboxGroup[];
}

/** One name out of many. A value that is not among them is marked as an error. */
export function ChoiceSelect(props: ChoiceSelectProps) {
  const { label, searchLabel, choices, value, optional, noneLabel = "None", onChange } = props;
  const known = choices.some(({ options }) => options.some((option) => option.value === value));
  const none = optional && value !== "" ? [{ heading: "", options: [{ value: "", label: noneLabel }] }] : [];
  return (
    <Combobox searchLabel={searchLabel} groups={[...none, ...choices]} onChoose={onChange}>
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role, jsx-a11y/role-has-required-aria-props -- The popover adds the rest. */}
      <button type="button" role="combobox" className="select" aria-label={label} data-empty={value === ""}>
        <span className="truncate" title={value}>
          <bdi>{value || (optional ? noneLabel : "Choose…")}</bdi>
        </span>
        {known || value === "" ? <ChevronDown size={12} aria-hidden /> : <SeverityIcon severity="error" />}
      </button>
    </Combobox>
  );
}

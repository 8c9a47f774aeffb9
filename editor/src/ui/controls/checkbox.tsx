import { Check } from "lucide-react";
import { Checkbox as Radix } from "radix-ui";

interface CheckboxProps {
  readonly label: string;
  /** For a `label` element to point at. */
  readonly id?: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ label, id, checked, onChange }: CheckboxProps) {
  return (
    <Radix.Root
      id={id}
      className="checkbox nodrag"
      aria-label={label}
      // Without it, Safari gives a clicked button no focus.
      tabIndex={0}
      checked={checked}
      onCheckedChange={(state) => onChange(state === true)}
    >
      <Radix.Indicator asChild>
        <Check size={11} strokeWidth={3} aria-hidden />
      </Radix.Indicator>
    </Radix.Root>
  );
}

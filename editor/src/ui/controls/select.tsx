import { Check, ChevronDown } from "lucide-react";
import { Select as Radix } from "radix-ui";

interface SelectProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  /** In the order to offer them. No value may be empty. */
  readonly options: readonly { readonly value: Value; readonly label: string }[];
  readonly onChange: (value: Value) => void;
}

/** A choice among a few fixed options. For a long list, use `Combobox`. */
export function Select<Value extends string>({ label, value, options, onChange }: SelectProps<Value>) {
  return (
    <Radix.Root value={value} onValueChange={(next) => onChange(next as Value)}>
      <Radix.Trigger className="select" aria-label={label}>
        <span className="truncate">{options.find((option) => option.value === value)?.label ?? value}</span>
        <ChevronDown size={12} aria-hidden />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="popup select-popup" position="popper" sideOffset={4} collisionPadding={8}>
          <Radix.Viewport>
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="popup-item">
                <Radix.ItemText>{option.label}</Radix.ItemText>
                <Radix.ItemIndicator className="popup-item-hint">
                  <Check size={12} aria-hidden />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

import type { ReactNode } from "react";
import { Tooltip } from "./tooltip.tsx";

interface LabelProps {
  readonly label: string;
  readonly help?: string | undefined;
}

export function PropertyLabel({ label, help }: LabelProps) {
  const text = <span className="property-label truncate">{label}</span>;
  return help ? (
    <Tooltip content={help} side="left">
      {text}
    </Tooltip>
  ) : (
    text
  );
}

/** One row of a form: a label, then its control. */
export function Property({ label, help, children }: LabelProps & { readonly children: ReactNode }) {
  return (
    <div className="property">
      <PropertyLabel label={label} help={help} />
      <div className="property-control">{children}</div>
    </div>
  );
}

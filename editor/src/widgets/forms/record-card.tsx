import { getKey } from "@animgraph/pipeline/document/json.ts";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FieldOf } from "../fields/field-props.ts";

interface RecordCardProps {
  readonly field: FieldOf<"record">;
  readonly name: string;
  readonly value: unknown;
  readonly startsOpen: boolean;
  readonly actions: ReactNode;
  readonly children: ReactNode;
}

/** A long item of a list. It folds to one line, which names the joints or clips that it refers to. */
export function RecordCard({ field, name, value, startsOpen, actions, children }: RecordCardProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  const named = Object.entries(field.fields).flatMap(([id, { kind }]) => {
    const stored = getKey(value, id);
    return kind === "reference" && typeof stored === "string" && stored !== "" ? stored : [];
  });
  return (
    <fieldset className="record-card" aria-label={name}>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary title={field.help}>
          <ChevronRight size={12} aria-hidden />
          <span className="property-label">{name}</span>
          <bdi className="truncate">{named.join(" – ")}</bdi>
        </summary>
        <div className="property-list">{children}</div>
      </details>
      {actions}
    </fieldset>
  );
}

import { addFoot, type Foot, footTitle, footWords } from "@animgraph/pipeline/clips/feet/feet.ts";
import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";

interface FootListProps {
  readonly feet: readonly Foot[];
  /** The feet that the body is read to have. */
  readonly guessed: readonly Foot[];
  readonly onChange: (feet: readonly Foot[]) => void;
}

export function FootList({ feet, guessed, onChange }: FootListProps) {
  return (
    <>
      {feet.length === 0 && <p className="hint">No feet. Add one for each leg that the character stands on.</p>}
      {feet.map(({ name, joint }, index) => (
        <Property key={name} label={footTitle(name)} help="The ankle or paw. The toes below it count too.">
          <ReferenceSelect
            label={`Joint of the ${footWords(name)} foot`}
            to="joint"
            value={joint}
            onChange={(chosen) => onChange(feet.with(index, { name, joint: chosen }))}
          />
          <IconButton
            icon={X}
            label={`Remove the ${footWords(name)} foot`}
            onClick={() => onChange(feet.toSpliced(index, 1))}
          />
        </Property>
      ))}
      <span className="list-add">
        <Button variant="quiet" icon={Plus} onClick={() => onChange(addFoot(feet, guessed))}>
          Add foot
        </Button>
      </span>
    </>
  );
}

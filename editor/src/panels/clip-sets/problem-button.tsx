import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { Popover } from "radix-ui";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { ProblemCallouts } from "../../widgets/forms/section.tsx";

interface ProblemButtonProps {
  /** Names the cell or the set. */
  readonly label: string;
  /** Errors first. */
  readonly problems: readonly Problem[];
}

/** Marks a place in the table that has problems, and shows them with their quick fixes. */
export function ProblemButton({ label, problems }: ProblemButtonProps) {
  const [worst] = problems;
  if (!worst) return null;
  return (
    <Popover.Root>
      <Popover.Trigger className="icon-button" aria-label={`Problems of ${label}`} title={worst.message}>
        <SeverityIcon severity={worst.severity} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup set-problems"
          aria-label={`Problems of ${label}`}
          sideOffset={4}
          collisionPadding={8}
        >
          <ProblemCallouts problems={problems} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

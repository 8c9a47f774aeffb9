import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { Check, X } from "lucide-react";
import { replayInputs } from "../../../io/recorded-tests/recorded-test.ts";
import { usePlayer } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { useExplanation } from "../../../widgets/explanations/use-explanation.ts";
import { verdictOf } from "../../../widgets/explanations/verdict.ts";
import { Section } from "../../../widgets/forms/section.tsx";
import "../../../widgets/explanations/why.css";

/** While paused, what became of a transition in the frame on show, and of each of its conditions. */
export function WhySection({ machine, index }: { readonly machine: NodeId; readonly index: number }) {
  const explanation = useExplanation(machine, index);
  const isLinked = usePlayer(({ source }) => source.external?.isLive === true);
  if (!explanation) return null;
  const { frame, sentence, conditions, isOutdated } = explanation;
  const { tone } = verdictOf(explanation);
  return (
    <Section
      title={tone === "passed" ? "Why it fired" : "Why it didn’t fire"}
      action={<span className="why-frame">{frame === undefined ? "With the new values" : `Frame ${frame}`}</span>}
    >
      <p className="why-sentence" data-tone={tone}>
        {sentence}
      </p>
      {conditions.length > 0 && (
        <ul className="why-conditions">
          {conditions.map(({ index: place, holds, text }) => (
            <li key={place} data-tone={holds ? "passed" : "blocked"}>
              {holds ? <Check size={14} aria-label="Passed" /> : <X size={14} aria-label="Failed" />}
              {text}
            </li>
          ))}
        </ul>
      )}
      {isOutdated && !isLinked && (
        <p className="hint spread-row">
          This frame played before your edits. <Button onClick={replayInputs}>Replay</Button>
        </p>
      )}
    </Section>
  );
}

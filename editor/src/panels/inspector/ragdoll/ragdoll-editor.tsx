import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { inspectRagdoll, ragdollFields } from "@animgraph/runtime/authoring";
import { PersonStanding, X } from "lucide-react";
import { useEffect } from "react";
import { restPreview } from "../../../state/player/rest-preview.ts";
import { closeRagdoll } from "../../../state/ragdoll-editing.ts";
import { edit, useModel, usePlayer, useProblems, useProject } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Panel } from "../../../ui/layout/panel.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { FoldedSection, ProblemCallouts } from "../../../widgets/forms/section.tsx";
import { useCloseOnCanvas } from "../../../widgets/forms/use-close-on-canvas.ts";
import { BodyList } from "./body-list.tsx";
import { RagdollSection } from "./ragdoll-section.tsx";

const { bodies: _, ...otherFields } = ragdollFields;

/** The inspector of the document's ragdoll. */
export function RagdollEditor() {
  const { player } = useProject();
  const stored = useModel(({ settings }) => settings.ragdoll);
  const problems = useProblems((state) => state.problems).filter(({ path }) => path[0] === "ragdoll");
  const isActivated = usePlayer(() => inspectRagdoll(player.run.instance) !== undefined);
  useCloseOnCanvas(closeRagdoll);
  const subject = (
    <>
      <span className="hint">Ragdoll</span>
      <IconButton icon={X} label="Close the ragdoll" onClick={closeRagdoll} />
    </>
  );
  return (
    <Panel title="Inspector" actions={subject}>
      <div className="panel-scroll">
        <ProblemCallouts problems={problems} />
        <RagdollSection>
          <RestPoseButton />
        </RagdollSection>
        {!isActivated && (
          <p className="hint ragdoll-advice">To see it fall, wire in an Activate Ragdoll Joints node from Physics.</p>
        )}
        <Place at={["ragdoll"]}>
          <Place at={["bodies"]}>
            <BodyList />
          </Place>
          <FoldedSection title="Front and riders" changed={0}>
            <RecordRows
              fields={otherFields}
              value={stored}
              onChange={(next, gesture) => edit(setSetting("ragdoll", next), gesture)}
            />
          </FoldedSection>
        </Place>
      </div>
    </Panel>
  );
}

/** Capsules are hard to shape on a character that moves, or lies in a heap. */
function RestPoseButton() {
  const { player } = useProject();
  const isResting = usePlayer(() => player.previewing === restPreview);
  useEffect(
    () => () => {
      if (player.previewing === restPreview) player.endPreview();
    },
    [player],
  );
  const toggle = () => (isResting ? player.endPreview() : player.preview(restPreview));
  return (
    <Button icon={PersonStanding} variant={isResting ? "primary" : "plain"} aria-pressed={isResting} onClick={toggle}>
      Rest pose
    </Button>
  );
}

import { readRagdollBody, storedBodies } from "@animgraph/pipeline/document/edits/ragdoll.ts";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { counted } from "@animgraph/pipeline/files/report.ts";
import { tryToFitRagdoll } from "@animgraph/pipeline/quick-fixes/ragdoll-fixes.ts";
import { Pencil, Trash2, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { openRagdoll } from "../../../state/ragdoll-editing.ts";
import { currentModel, edit, useModel, useRig } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { notify } from "../../../ui/notices.ts";
import { Section } from "../../../widgets/forms/section.tsx";
import "./ragdoll.css";

export const kilograms = (mass: number) => `${Number(mass.toPrecision(3))} kg`;

interface RagdollSectionProps {
  /** Called once a ragdoll has been fitted. */
  readonly onFit?: () => void;
  /** Stands beside the summary. By default, the button that opens the ragdoll's editor. */
  readonly children?: ReactNode;
}

/** Sums the document's ragdoll up, and fits or removes it. */
export function RagdollSection({ onFit, children }: RagdollSectionProps) {
  const settings = useModel(({ settings }) => settings);
  const rig = useRig();
  const hasRagdoll = settings.ragdoll !== undefined;
  const masses = Object.values(storedBodies(settings)).map((body) => readRagdollBody(body).mass);

  function fit() {
    if (!rig) return;
    const { edit: fitting, report } = tryToFitRagdoll(currentModel(), rig);
    edit(fitting);
    if (report) notify(report);
    else onFit?.();
  }

  const help = `Fits capsules, masses and limits to the character${hasRagdoll ? ", in place of these" : ""}.`;
  const actions = (
    <span className="list-add">
      <Button variant="quiet" icon={WandSparkles} title={help} disabled={!rig} onClick={fit}>
        {hasRagdoll ? "Refit" : "Fit"}
      </Button>
      {hasRagdoll && (
        <IconButton icon={Trash2} label="Remove the ragdoll" onClick={() => edit(setSetting("ragdoll", undefined))} />
      )}
    </span>
  );
  return (
    <Section title="Ragdoll" action={actions}>
      {hasRagdoll ? (
        <div className="ragdoll-summary">
          <span className="truncate">
            {counted(masses.length, "body", "bodies")} · {kilograms(masses.reduce((sum, mass) => sum + mass, 0))}
          </span>
          {children ?? (
            <Button icon={Pencil} onClick={() => openRagdoll()}>
              Edit bodies
            </Button>
          )}
        </div>
      ) : (
        <p className="hint">Fit one, so that physics can take over in a fall or a stagger.</p>
      )}
    </Section>
  );
}

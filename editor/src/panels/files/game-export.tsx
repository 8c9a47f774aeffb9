import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { DEFAULT_ERROR, errorProblem } from "@animgraph/runtime/authoring";
import { Download, Package } from "lucide-react";
import { type SubmitEvent, useEffect, useId, useRef, useState } from "react";
import { useStore } from "zustand";
import { download } from "../../io/export/download.ts";
import { describeGraphErrors, describeMissingFiles } from "../../io/export/export-problems.ts";
import type { Step } from "../../io/packing/worker.ts";
import { closeDialog } from "../../state/page/dialogs.ts";
import { useProject } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { DialogActions } from "../../ui/popups/dialog.tsx";
import { ErrorList } from "./error-list.tsx";
import { SavingsTable } from "./savings-table.tsx";
import { usePacking } from "./use-packing.ts";
import "./game-export.css";

const STEPS: Record<Step, string> = {
  reading: "Reading the files…",
  character: "Packing the character…",
  clips: "Compressing the clips…",
  measuring: "Measuring the download…",
};

const parseMillimetres = (text: string) => Number(text.replace(",", ".").replace(/mm\s*$/i, ""));

/** Packs the open project to an error that the user chooses, shows what that saved, and offers the zip. */
export function GameExport() {
  const project = useProject();
  useStore(project.problems);
  const { status, start, reset } = usePacking(project);
  const [typed, setTyped] = useState(String(DEFAULT_ERROR));
  const [field, hintId] = [useRef<HTMLInputElement>(null), useId()];
  // After the dialog has noted where the focus came from, which `autoFocus` would precede.
  useEffect(() => queueMicrotask(() => field.current?.focus()), [field]);

  const error = parseMillimetres(typed);
  const typingProblem = errorProblem(error);
  const blockers = [...describeMissingFiles(project), ...describeGraphErrors(project)];
  const problems = status && "problems" in status ? status.problems : blockers;
  const step = status && "step" in status ? status.step : undefined;
  const result = status && "result" in status ? status.result : undefined;
  const canPack = blockers.length === 0 && !typingProblem;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (result) {
      download(`${stemOf(project.fileName)}-game.zip`, result.zip);
      closeDialog();
    } else if (!step) start(error);
  }

  return (
    <form className="game-export" onSubmit={submit}>
      <div className="game-export-error">
        <label>
          Allowed error
          <input
            ref={field}
            className="text-field"
            inputMode="decimal"
            autoComplete="off"
            aria-invalid={typingProblem !== undefined}
            aria-describedby={hintId}
            value={typed}
            onFocus={(event) => event.target.select()}
            onChange={(event) => {
              setTyped(event.target.value);
              reset();
            }}
          />
          mm
        </label>
        <p id={hintId} className="export-note" data-invalid={typingProblem !== undefined}>
          {typingProblem ?? "How far packing may move the skin. A larger error gives smaller files."}
        </p>
      </div>
      {problems.length > 0 && (
        <div className="game-export-section" role="alert">
          <strong>The graph cannot be packed yet</strong>
          <ErrorList items={problems} />
        </div>
      )}
      <div className="game-export-section" aria-live="polite">
        {step && <PackProgress step={step} />}
        {result && <SavingsTable {...result.savings} />}
      </div>
      <DialogActions>
        <Button onClick={closeDialog}>Cancel</Button>
        {/* One button for both, which is never disabled while it works, so that it keeps the focus. */}
        <Button
          type="submit"
          variant="primary"
          icon={result ? Download : Package}
          disabled={!canPack}
          aria-disabled={step ? true : undefined}
        >
          {result ? "Download Zip" : "Pack"}
        </Button>
      </DialogActions>
    </form>
  );
}

function PackProgress({ step }: { readonly step: Step }) {
  const steps = Object.keys(STEPS);
  return (
    <>
      <p className="export-note">{STEPS[step]}</p>
      <progress aria-label="Packing" max={steps.length + 1} value={steps.indexOf(step) + 1} />
    </>
  );
}

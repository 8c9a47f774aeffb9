import { listed } from "@animgraph/pipeline/character/adoption-notice.ts";
import { filesOfSkeleton, skeletonNames, updateSkeleton } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { documentFields } from "@animgraph/runtime/authoring";
import { guessSkeleton } from "@animgraph/runtime/fit";
import { WandSparkles } from "lucide-react";
import { showSkeleton, useOpened } from "../../state/opened.ts";
import { useSkeletonRigs } from "../../state/skeleton-rigs.ts";
import { edit, useModel, useProblems } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { Dialog, DialogActions } from "../../ui/popups/dialog.tsx";
import { RecordRows } from "../../widgets/forms/field-editor.tsx";
import { ProblemCallouts } from "../../widgets/forms/section.tsx";
import { MatchTable } from "./match-table.tsx";
import "./skeleton-dialog.css";

const { joints: _, ...settingFields } = documentFields.skeletons.item.fields;

const close = () => showSkeleton(undefined);

export function SkeletonDialog() {
  const name = useOpened(({ skeleton }) => skeleton);
  return (
    <Dialog
      open={name !== undefined}
      onOpenChange={close}
      size="wide"
      title="Joint matches"
      description="Each joint of the character follows one joint of the skeleton that the clips were made for."
    >
      {name !== undefined && <SkeletonEditor name={name} />}
    </Dialog>
  );
}

function SkeletonEditor({ name }: { readonly name: string }) {
  const settings = useModel(({ settings }) => settings);
  const problems = useProblems((state) => state.problems);
  const { character, source } = useSkeletonRigs(settings, name);
  const entry = getKey(settings.skeletons, name);
  const files = listed(filesOfSkeleton(settings, name).map(baseName));
  const guessAgain = character && source && (() => edit(updateSkeleton(name, () => guessSkeleton(character, source))));
  const advice = files
    ? `Drop the character and ${files} on the page to see their joints.`
    : "No clip uses this skeleton.";
  return (
    <>
      <div className="skeleton-editor">
        {character && source ? (
          <MatchTable name={name} entry={entry} character={character} source={source} />
        ) : (
          <p className="hint">{advice}</p>
        )}
        <div className="skeleton-settings property-list">
          <ProblemCallouts problems={problems.filter(({ path }) => path[0] === "skeletons" && path[1] === name)} />
          <Property label="Skeleton">
            <Select
              label="Skeleton"
              value={JSON.stringify(name)}
              options={skeletonNames(settings).map((each) => ({ value: JSON.stringify(each), label: each }))}
              onChange={(value) => showSkeleton(String(JSON.parse(value)))}
            />
          </Property>
          <Property label="Files">
            <span className="truncate" title={files}>
              {files || "None"}
            </span>
          </Property>
          <RecordRows
            fields={settingFields}
            value={entry}
            onChange={(next, gesture) =>
              edit(
                updateSkeleton(name, () => asObject(next)),
                gesture,
              )
            }
          />
        </div>
      </div>
      <DialogActions>
        <Button icon={WandSparkles} disabled={!guessAgain} onClick={guessAgain}>
          Guess again
        </Button>
        <Button variant="primary" onClick={close}>
          Done
        </Button>
      </DialogActions>
    </>
  );
}

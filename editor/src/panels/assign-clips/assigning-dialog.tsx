import type { Model } from "@animgraph/pipeline/document/model.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { MODEL_EXTENSIONS } from "@animgraph/pipeline/import/read-sources.ts";
import type { Candidate } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";
import { clearRemarks, isImported, storedRemarks } from "@animgraph/pipeline/o3de/stored-remarks.ts";
import type { Remark } from "@animgraph/pipeline/o3de/xml/remarks.ts";
import { FolderOpen } from "lucide-react";
import { loadCharacterFiles } from "../../io/models/load-files.ts";
import { pickFiles } from "../../io/reading/pick-files.ts";
import { showAssigning, useOpened } from "../../state/opened.ts";
import { currentProject, edit, useDocument } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import type { ComboboxGroup } from "../../ui/controls/combobox.tsx";
import { Dialog, DialogActions } from "../../ui/popups/dialog.tsx";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { ChoiceTable } from "./choice-table.tsx";
import { keyOf, useDraft } from "./use-draft.ts";
import "./assigning.css";

const close = () => showAssigning(false);

/** Gives a graph's clips their animations and its joints their names, and lists what an import could not carry over. */
export function AssigningDialog() {
  const isOpen = useOpened(({ isAssigning }) => isAssigning === true);
  const model = useDocument((state) => (isOpen ? state.model : undefined));
  if (!model) return null;
  const origin = isImported(model) ? "Imported from O3DE. " : "";
  return (
    <Dialog
      open
      onOpenChange={close}
      size="wide"
      title="Assign clips"
      description={`${origin}Choose the animation that each clip plays. View > Assign Clips brings you back here.`}
    >
      <Draft model={model} />
    </Dialog>
  );
}

function byFile(candidates: readonly Candidate[]): ComboboxGroup[] {
  return [...new Set(candidates.map(({ file }) => file))].map((file) => ({
    heading: baseName(file || currentProject().character.path),
    options: candidates
      .filter((each) => each.file === file)
      .map((each) => ({ value: keyOf(each), label: each.title, hint: `${each.seconds.toFixed(2)} s` })),
  }));
}

function labelOf({ file, title }: Candidate): string {
  return file === "" ? title : `${title} (${baseName(file)})`;
}

function Draft({ model }: { readonly model: Model }) {
  const { rig, candidates, clips, joints, chooseClip, chooseJoint, apply } = useDraft(model);
  const remarks = storedRemarks(model);
  const character = baseName(currentProject().character.path);
  const addFiles = () => void pickFiles(MODEL_EXTENSIONS).then(loadCharacterFiles);
  return (
    <>
      {remarks.length > 0 && <RemarkList remarks={remarks} />}
      <div className="assigning-tables">
        <section className="assigning-section">
          <header>
            <h3>
              {clips.filter(({ candidate }) => candidate).length} of {clips.length} clips have an animation
            </h3>
          </header>
          <ChoiceTable
            label="Clips"
            columns={["Motion id", "Animation"]}
            groups={byFile(candidates)}
            onChoose={chooseClip}
            rows={clips.map(({ id, candidate, isSuggested }) => ({
              name: id,
              choice: candidate && labelOf(candidate),
              state: !candidate ? "open" : isSuggested ? "suggested" : "chosen",
            }))}
          />
        </section>
        {joints.length > 0 && (
          <section className="assigning-section">
            <header>
              <h3 className="truncate">
                Joint names that {character} lacks ({joints.length})
              </h3>
            </header>
            <ChoiceTable
              label="Joints"
              columns={["In the graph", "Joint"]}
              groups={[{ heading: character, options: (rig?.joints ?? []).map(({ name }) => ({ value: name })) }]}
              onChoose={chooseJoint}
              rows={joints.map(({ name, joint, isSuggested, isOptional }) => ({
                name,
                choice: joint,
                state: joint ? (isSuggested ? "suggested" : "chosen") : isOptional ? "skipped" : "open",
              }))}
            />
          </section>
        )}
      </div>
      <DialogActions>
        <p className="assigning-source truncate">The character is {character}. Drop yours and its clip files here.</p>
        {remarks.length > 0 && (
          <Button variant="quiet" onClick={() => edit(clearRemarks)}>
            Clear the list
          </Button>
        )}
        <Button icon={FolderOpen} onClick={addFiles}>
          Add character or clips…
        </Button>
        <Button onClick={close}>Later</Button>
        <Button
          variant="primary"
          onClick={() => {
            apply();
            close();
          }}
        >
          Assign
        </Button>
      </DialogActions>
    </>
  );
}

function RemarkList({ remarks }: { readonly remarks: readonly Remark[] }) {
  return (
    <section className="assigning-section" aria-label="What did not carry over">
      <header>
        <h3>What did not carry over as it was ({remarks.length})</h3>
      </header>
      <ul className="import-remarks">
        {remarks.map(({ place, message }, index) => (
          <li key={index}>
            <SeverityIcon severity="warning" />
            <strong>{place}</strong>
            <span>{message}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

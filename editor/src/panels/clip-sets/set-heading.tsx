import { clipSetNames } from "@animgraph/pipeline/document/clip-sets.ts";
import { removeClipSet, renameClipSet, setReplacements } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { nameProblem } from "@animgraph/pipeline/document/names.ts";
import { Copy, Sparkles, Trash2 } from "lucide-react";
import { currentModel, edit } from "../../state/workspace.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";
import { Place } from "../../widgets/forms/place.tsx";
import { PreviewButton } from "./preview-button.tsx";
import { ProblemButton } from "./problem-button.tsx";
import type { Column } from "./use-table.ts";

interface SetHeadingProps {
  readonly column: Column;
  /** Just added, so its name is ready to be typed. */
  readonly isNew: boolean;
  /** Those that are about the set as a whole. */
  readonly problems: readonly Problem[];
  readonly onDuplicate: () => void;
}

export function SetHeading({ column: { name, suggestions }, isNew, problems, onDuplicate }: SetHeadingProps) {
  return (
    <th scope="col" aria-label={name}>
      <Place at={["clipSets", name]}>
        <div className="set-heading">
          <PreviewButton set={name} />
          <TextField
            label={`Name of the clip set ${name}`}
            value={name}
            startFocused={isNew}
            problemWith={(text) => nameProblem("clip set", text, clipSetNames(currentModel().settings))}
            onCommit={(text) => edit(renameClipSet(name, text))}
          />
          <ProblemButton label={name} problems={problems} />
          {suggestions.size > 0 && (
            <Button
              variant="quiet"
              icon={Sparkles}
              aria-label={`Fill ${name} from names`}
              title="Takes every suggestion in this column"
              onClick={() => edit(setReplacements(name, suggestions))}
            >
              Fill {suggestions.size}
            </Button>
          )}
          <IconButton icon={Copy} label={`Duplicate ${name}`} onClick={onDuplicate} />
          <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => edit(removeClipSet(name))} />
        </div>
      </Place>
    </th>
  );
}

import { durationOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { similarClips } from "@animgraph/pipeline/clips/suggest-replacements.ts";
import { setReplacements } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { Check, ChevronDown, Pencil, Sparkles } from "lucide-react";
import { memo } from "react";
import { currentCharacter, currentClipRigs, currentModel, edit } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { Combobox, type ComboboxGroup } from "../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../ui/focus.ts";
import { showClip } from "../../widgets/clips/show-clip.ts";
import { Place } from "../../widgets/forms/place.tsx";
import { ProblemButton } from "./problem-button.tsx";
import type { Candidates, Column } from "./use-table.ts";

interface SetCellProps {
  readonly column: Column;
  readonly clip: string;
  readonly candidates: Candidates;
  readonly problems: readonly Problem[];
}

/** The likely ones come first, and are not listed twice. */
function choicesFor(
  clip: string,
  { replacements, suggestions }: Column,
  { full, additive }: Candidates,
): ComboboxGroup[] {
  const [{ settings }, rig, files] = [currentModel(), currentCharacter()?.rig, currentClipRigs()];
  const likely = new Set(
    [suggestions.get(clip) ?? [], similarClips(clip, additive.includes(clip) ? additive : full)].flat(),
  );
  const others = (ids: readonly string[]) => ids.filter((id) => id !== clip && !likely.has(id));
  const group = (heading: string, ids: readonly string[]) => ({
    heading,
    options: ids.map((value) => ({ value, hint: durationOf(settings, value, rig, files)?.toFixed(2).concat(" s") })),
  });
  return [
    { heading: "", options: replacements.has(clip) ? [{ value: "", label: "No replacement" }] : [] },
    group("Similar names", [...likely]),
    group("Clips", others(full)),
    group("Additive clips", others(additive)),
  ];
}

/** What one set plays in place of one clip. */
export const SetCell = memo(function SetCell({ column, clip, candidates, problems }: SetCellProps) {
  const [replacement, suggestion] = [column.replacements.get(clip), column.suggestions.get(clip)];
  const label = `${clip} in ${column.name}`;
  const choose = (chosen: string) => edit(setReplacements(column.name, [[clip, chosen]]));

  return (
    // oxlint-disable-next-line jsx-a11y/control-has-associated-label -- The picker inside it has the label.
    <td>
      <Place at={["clipSets", column.name, clip]}>
        <div className="set-cell" data-filled={replacement !== undefined}>
          <Combobox searchLabel="Search clips" groups={() => choicesFor(clip, column, candidates)} onChoose={choose}>
            <button
              type="button"
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role, jsx-a11y/role-has-required-aria-props -- The popover adds the rest.
              role="combobox"
              className="select"
              aria-label={label}
              title={replacement ?? (suggestion && `Suggested: ${suggestion}`)}
              onKeyDown={onDeleteKey(() => choose(""))}
            >
              {suggestion !== undefined && <Sparkles size={11} aria-label="Suggested:" />}
              <bdi className="truncate">{replacement ?? suggestion ?? "Same"}</bdi>
              <ChevronDown size={12} aria-hidden />
            </button>
          </Combobox>
          <ProblemButton label={label} problems={problems} />
          {suggestion !== undefined && (
            <IconButton icon={Check} label={`Use ${suggestion} for ${label}`} onClick={() => choose(suggestion)} />
          )}
          {replacement !== undefined && (
            <IconButton icon={Pencil} label={`Edit ${replacement}`} onClick={() => showClip(replacement)} />
          )}
        </div>
      </Place>
    </td>
  );
});

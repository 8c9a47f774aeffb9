import { storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { similarClips } from "@animgraph/pipeline/clips/suggest-replacements.ts";
import { setReplacements } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import { asList } from "@animgraph/pipeline/document/json.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { Check, ChevronDown, Footprints, Pencil, Sparkles } from "lucide-react";
import { edit } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { Combobox, type ComboboxGroup } from "../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../ui/focus.ts";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { showClip } from "../../widgets/clips/show-clip.ts";
import { Place } from "../../widgets/forms/place.tsx";
import type { Column, Table } from "./use-table.ts";

interface SetCellProps {
  readonly table: Table;
  readonly column: Column;
  readonly clip: string;
  /** All that a clip's picker offers. */
  readonly choices: readonly ComboboxGroup[];
  readonly problem: Problem | undefined;
}

/** What one set plays in place of one clip. */
export function SetCell({ table, column, clip, choices, problem }: SetCellProps) {
  const [replacement, suggestion] = [column.replacements.get(clip), column.suggestions.get(clip)];
  const label = `${clip} in ${column.name}`;
  const choose = (chosen: string) => edit(setReplacements(column.name, [[clip, chosen]]));
  const hasMarkers = (id: string) => asList(storedClip(table.settings, id).markers).length > 0;

  /** The likely ones come first, and are not listed twice. */
  function groups(): ComboboxGroup[] {
    const likely = new Set([...(suggestion ? [suggestion] : []), ...similarClips(clip, table.candidatesFor(clip))]);
    const all = new Map(choices.flatMap(({ options }) => options.map((option) => [option.value, option] as const)));
    const isOther = ({ value }: { value: string }) => value !== clip && !likely.has(value);
    return [
      { heading: "", options: replacement === undefined ? [] : [{ value: "", label: "No replacement" }] },
      { heading: "Similar names", options: [...likely].flatMap((id) => all.get(id) ?? []) },
      ...choices.map(({ heading, options }) => ({ heading, options: options.filter(isOther) })),
    ];
  }

  return (
    // oxlint-disable-next-line jsx-a11y/control-has-associated-label -- The picker inside it has the label.
    <td>
      <Place at={["clipSets", column.name, clip]}>
        <div className="set-cell" data-filled={replacement !== undefined}>
          <Combobox searchLabel="Search clips" groups={groups} onChoose={choose}>
            <button
              type="button"
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role, jsx-a11y/role-has-required-aria-props -- The popover adds the rest.
              role="combobox"
              className="select"
              aria-label={label}
              title={problem?.message ?? replacement ?? (suggestion && `Suggested: ${suggestion}`)}
              onKeyDown={onDeleteKey(() => choose(""))}
            >
              {suggestion !== undefined && <Sparkles size={11} aria-label="Suggested:" />}
              <bdi className="truncate">{replacement ?? suggestion ?? "Same"}</bdi>
              {problem ? <SeverityIcon severity={problem.severity} /> : <ChevronDown size={12} aria-hidden />}
            </button>
          </Combobox>
          {suggestion !== undefined && (
            <IconButton icon={Check} label={`Use ${suggestion} for ${label}`} onClick={() => choose(suggestion)} />
          )}
          {replacement !== undefined &&
            (hasMarkers(clip) && !hasMarkers(replacement) ? (
              <IconButton
                icon={Footprints}
                label={`Find foot contacts in ${replacement}`}
                hint={`${clip} has sync markers, and it has none`}
                data-severity="warning"
                onClick={() => showClip(replacement, { findContacts: true })}
              />
            ) : (
              <IconButton icon={Pencil} label={`Edit ${replacement}`} onClick={() => showClip(replacement)} />
            ))}
        </div>
      </Place>
    </td>
  );
}

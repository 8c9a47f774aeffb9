import { lengthOf } from "@animgraph/pipeline/clips/clip-data.ts";
import type { ListedClip } from "@animgraph/pipeline/clips/clip-groups.ts";
import { leadInLeft } from "@animgraph/pipeline/clips/key-times.ts";
import { removeClips } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { asList, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { Diamond, Flag, Hourglass, Layers, type LucideIcon, MoveRight, Repeat, Scissors } from "lucide-react";
import { memo, useState } from "react";
import { openClip, useOpened } from "../../state/opened.ts";
import { dragTypes } from "../../state/page/drag.ts";
import { removeWithNotice } from "../../state/removal.ts";
import { onDeleteKey } from "../../ui/focus.ts";
import { clipRenaming } from "../../widgets/clips/renaming.ts";
import { onRenameKey, RenameField } from "../../widgets/uses/rename-field.tsx";

const BADGES: readonly { label: string; icon: LucideIcon; shows: (clip: JsonObject) => boolean }[] = [
  { label: "Additive", icon: Layers, shows: ({ additive }) => additive !== undefined },
  { label: "Has events", icon: Diamond, shows: ({ events }) => asList(events).length > 0 },
  { label: "Has markers", icon: Flag, shows: ({ markers }) => asList(markers).length > 0 },
  { label: "Has added root motion", icon: MoveRight, shows: ({ velocity }) => asList(velocity).some(Boolean) },
  { label: "Trimmed", icon: Scissors, shows: ({ trim }) => trim !== undefined },
  { label: "Its loop is closed", icon: Repeat, shows: ({ closeLoop }) => closeLoop === true },
];
const LEAD_IN_BADGE = { label: "Waits for its first key", icon: Hourglass };

/** Its props stay the same objects while other clips are edited, so a long list costs one row an edit. */
export const ClipRow = memo(function ClipRow({ id, clip, animation }: ListedClip) {
  const isOpen = useOpened((state) => state.clip?.id === id);
  const [renaming, setRenaming] = useState(false);
  if (renaming)
    return <RenameField label="Clip name" value={id} {...clipRenaming(id)} onDone={() => setRenaming(false)} />;
  const waits = animation && leadInLeft(clip, animation) > 0;
  const badges = [...BADGES.filter(({ shows }) => shows(clip)), ...(waits ? [LEAD_IN_BADGE] : [])];
  return (
    <button
      type="button"
      className="clip-row"
      aria-label={id}
      aria-current={isOpen}
      aria-keyshortcuts="F2 Delete"
      data-name={id}
      tabIndex={0}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(dragTypes.clip, id)}
      onClick={() => openClip(id)}
      onDoubleClick={() => setRenaming(true)}
      onKeyDown={(event) => {
        onRenameKey(() => setRenaming(true))(event);
        onDeleteKey(() => removeWithNotice(id, removeClips([id])))(event);
      }}
    >
      <span className="truncate" title={id}>
        {id}
      </span>
      {badges.map(({ label, icon: Icon }) => (
        <span key={label} className="clip-badge" title={label}>
          <Icon size={11} aria-label={label} />
        </span>
      ))}
      <span className="hint">{animation ? `${lengthOf(clip, animation).toFixed(2)} s` : "missing"}</span>
    </button>
  );
});

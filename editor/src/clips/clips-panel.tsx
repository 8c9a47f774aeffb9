import { Diamond, Film, Flag, Layers, type LucideIcon, MoveRight, SearchX } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { characterStore } from "../character/store.ts";
import { asList, type JsonObject } from "../document/json.ts";
import { documentStore } from "../document/store.ts";
import { EmptyState } from "../ui/panel.tsx";
import { matches } from "../ui/search.ts";
import { TabPanel } from "../ui/tab-panel.tsx";
import { SearchField } from "../ui/text-field.tsx";
import { onRenameKey, RenameField } from "../uses/rename-field.tsx";
import { AddClip } from "./add-clip.tsx";
import { allClipIds, animationOf, storedClip } from "./clip-data.ts";
import { clipRenaming } from "./renaming.ts";
import { openClip, openClipStore } from "./store.ts";
import "./clips.css";

const BADGES: readonly { label: string; icon: LucideIcon; shows: (clip: JsonObject) => boolean }[] = [
  { label: "Additive", icon: Layers, shows: ({ additive }) => additive !== undefined },
  { label: "Has events", icon: Diamond, shows: ({ events }) => asList(events).length > 0 },
  { label: "Has markers", icon: Flag, shows: ({ markers }) => asList(markers).length > 0 },
  { label: "Has a travel velocity", icon: MoveRight, shows: ({ velocity }) => asList(velocity).some(Boolean) },
];

export function ClipsPanel() {
  const settings = useStore(documentStore, ({ model }) => model.settings);
  const rig = useStore(characterStore, (state) => state.character?.rig);
  const [query, setQuery] = useState("");
  const ids = allClipIds(settings, rig);
  const listed = ids.filter((id) => matches(id, query));
  return (
    <TabPanel actions={<AddClip>Add</AddClip>}>
      <div className="clip-search">
        <SearchField label="Search clips" value={query} onChange={setQuery} />
      </div>
      <div className="panel-scroll clip-list">
        {listed.map((id) => (
          <ClipRow
            key={id}
            id={id}
            clip={storedClip(settings, id)}
            duration={animationOf(settings, id, rig)?.duration}
          />
        ))}
        {ids.length === 0 && <EmptyState icon={Film}>Drop a character that has animations on the page.</EmptyState>}
        {ids.length > 0 && listed.length === 0 && (
          <EmptyState icon={SearchX}>No clip matches. Try fewer words.</EmptyState>
        )}
      </div>
    </TabPanel>
  );
}

interface ClipRowProps {
  readonly id: string;
  readonly clip: JsonObject;
  readonly duration: number | undefined;
}

function ClipRow({ id, clip, duration }: ClipRowProps) {
  const isOpen = useStore(openClipStore, (state) => state.clip?.id === id);
  const [renaming, setRenaming] = useState(false);
  if (renaming)
    return <RenameField label="Clip name" value={id} {...clipRenaming(id)} onDone={() => setRenaming(false)} />;
  return (
    <button
      type="button"
      aria-label={id}
      aria-current={isOpen}
      aria-keyshortcuts="F2"
      data-name={id}
      draggable
      onDragStart={(event) => event.dataTransfer.setData("application/x-animgraph-clip", id)}
      onClick={() => openClip(id)}
      onDoubleClick={() => setRenaming(true)}
      onKeyDown={onRenameKey(() => setRenaming(true))}
    >
      <span className="truncate" title={id}>
        {id}
      </span>
      {BADGES.filter(({ shows }) => shows(clip)).map(({ label, icon: Icon }) => (
        <span key={label} className="clip-badge" title={label}>
          <Icon size={11} aria-label={label} />
        </span>
      ))}
      <span className="hint">{duration === undefined ? "missing" : `${duration.toFixed(2)} s`}</span>
    </button>
  );
}

import { documentFields } from "@animgraph/runtime/authoring";
import { ChevronRight, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { characterStore } from "../character/store.ts";
import { addClip, clipIds, clipNameProblem, newClipId, renameClip } from "../document/edits/clips.ts";
import { setEntry } from "../document/edits/settings.ts";
import type { Gesture } from "../document/history.ts";
import { getKey, withKey } from "../document/json.ts";
import { documentStore, edit } from "../document/store.ts";
import { useReferenceChoices } from "../fields/reference-choices.ts";
import { ReferenceSelect } from "../fields/reference-select.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Combobox } from "../ui/combobox.tsx";
import { Property } from "../ui/property.tsx";
import { TextField } from "../ui/text-field.tsx";
import { RecordRows } from "./field-editor.tsx";
import { Section } from "./section.tsx";

const { animation: animationField, file: _file, ...otherFields } = documentFields.clips.item.fields;

/** The document's `clips`: the animations to which this graph gives settings. */
export function ClipSettings() {
  const ids = useStore(
    documentStore,
    useShallow(({ model }) => clipIds(model)),
  );
  const [openId, setOpenId] = useState<string>();
  const animations = useReferenceChoices("animation");

  function add(animation: string) {
    const id = newClipId(documentStore.getState().model, animation);
    edit(addClip(id, animation));
    setOpenId(id);
  }

  const addButton = (
    <Combobox searchLabel="Search animations" groups={animations} onChoose={add}>
      <Button variant="quiet" icon={Plus}>
        Add clip
      </Button>
    </Combobox>
  );
  return (
    <Section title="Clips" action={addButton}>
      {ids.map((id) => (
        <ClipCard key={id} id={id} open={id === openId} onOpen={setOpenId} />
      ))}
      <p className="hint">
        Nodes can play any of the character's animations. Add one here to make it additive or give it events.
      </p>
    </Section>
  );
}

interface ClipCardProps {
  readonly id: string;
  readonly open: boolean;
  readonly onOpen: (id: string | undefined) => void;
}

function ClipCard({ id, open, onOpen }: ClipCardProps) {
  const clip = useStore(documentStore, ({ model }) => getKey(model.settings.clips, id));
  const rig = useStore(characterStore, (state) => state.character?.rig);
  const animations = rig?.animations.map(({ name }) => name) ?? [];
  const stored = getKey(clip, "animation");
  const animation =
    typeof stored === "number" ? (animations[stored] ?? `#${stored}`) : typeof stored === "string" ? stored : id;
  const file = getKey(clip, "file");
  const change = (next: unknown, gesture?: Gesture) => edit(setEntry("clips", id, next), gesture);

  function rename(name: string) {
    edit(renameClip(id, name));
    onOpen(name);
  }

  return (
    <fieldset className="field-box clip-card" aria-label={`Clip ${id}`}>
      <button type="button" aria-expanded={open} aria-label={id} onClick={() => onOpen(open ? undefined : id)}>
        <ChevronRight size={12} aria-hidden />
        <span className="truncate">{id}</span>
        {getKey(clip, "additive") !== undefined && <span className="clip-tag">additive</span>}
      </button>
      {open && (
        <div className="property-list">
          <Property label="Name" help="What nodes call this clip.">
            <TextField
              label="Clip name"
              value={id}
              problemWith={(name) => clipNameProblem(documentStore.getState().model, id, name, animations)}
              onCommit={rename}
            />
            <IconButton icon={Trash2} label={`Remove ${id}`} onClick={() => change(undefined)} />
          </Property>
          <Property label="Animation" help={animationField?.help}>
            {typeof file === "string" && file !== "" ? (
              <span className="truncate">
                {typeof stored === "number" ? `#${stored}` : animation} of {file}
              </span>
            ) : (
              <ReferenceSelect
                label="Animation"
                to="animation"
                value={animation}
                onChange={(name) => change(withKey(clip, "animation", name))}
              />
            )}
          </Property>
          <RecordRows fields={otherFields} value={clip} onChange={change} />
        </div>
      )}
    </fieldset>
  );
}

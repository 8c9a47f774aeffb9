import { animationIn, animationOptions, fileOf, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { setClipKey } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { removeClips } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Rig } from "@animgraph/runtime";
import { documentFields } from "@animgraph/runtime/authoring";
import { FileUp, Table2, Trash2 } from "lucide-react";
import { chooseReplacement } from "../../../io/models/replace-file.ts";
import { showSkeleton } from "../../../state/opened.ts";
import { removeWithNotice } from "../../../state/removal.ts";
import { edit } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { TextField } from "../../../ui/controls/text-field.tsx";
import { clipRenaming } from "../../../widgets/clips/renaming.ts";
import { ChoiceSelect, ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";
import { FieldEditor } from "../../../widgets/forms/field-editor.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import { UsesButton } from "../../../widgets/uses/uses-button.tsx";

const { grounding } = documentFields.clips.item.fields;

interface ClipSourceProps {
  readonly id: string;
  readonly settings: JsonObject;
  readonly rig: Rig | undefined;
  /** The rig of the clip's file. */
  readonly source: Rig | undefined;
}

/** What a clip is called, and which animation it plays. */
export function ClipSource({ id, settings, rig, source }: ClipSourceProps) {
  const clip = storedClip(settings, id);
  const [file, stored] = [fileOf(clip), clip.animation];
  const skeleton = typeof clip.skeleton === "string" ? clip.skeleton : "";
  const hasEntry = getKey(settings.clips, id) !== undefined;
  const written = typeof stored === "number" ? `#${stored}` : typeof stored === "string" ? stored : id;
  const animations = rig?.animations.map(({ name }) => name) ?? [];

  return (
    <Section title="Source" action={<UsesButton kind="clip" name={id} />}>
      <Property label="Name" help="What nodes call this clip.">
        <TextField label="Clip name" value={id} {...clipRenaming(id)} />
        <IconButton
          icon={Trash2}
          label={file === "" && animations.includes(id) ? `Clear the settings of ${id}` : `Remove ${id}`}
          disabled={!hasEntry}
          onClick={() => removeWithNotice(id, removeClips([id]))}
        />
      </Property>
      {file !== "" && (
        <Property label="File" help="Replacing it keeps the names, events, markers and uses of all its clips.">
          <span className="truncate clip-file" title={file}>
            {file}
          </span>
          <IconButton icon={FileUp} label="Replace file" onClick={() => void chooseReplacement(file)} />
        </Property>
      )}
      <Property label="Animation" help="The animation that this clip plays.">
        <ChoiceSelect
          label="Animation"
          searchLabel="Search animations"
          choices={[{ heading: file || "The character's animations", options: animationOptions(source) }]}
          value={animationIn(source, stored ?? id)?.name ?? written}
          onChange={(name) => edit(setClipKey(id, "animation", name))}
        />
      </Property>
      {(file !== "" || skeleton !== "") && (
        <Property label="Skeleton" help="How the file's joints fit the character's. With none, they go by name.">
          <ReferenceSelect
            label="Skeleton"
            to="skeleton"
            value={skeleton}
            optional
            onChange={(name) => edit(setClipKey(id, "skeleton", name || undefined))}
          />
          <IconButton
            icon={Table2}
            label="Show joint matches"
            disabled={getKey(settings.skeletons, skeleton) === undefined}
            onClick={() => showSkeleton(skeleton)}
          />
        </Property>
      )}
      {skeleton !== "" && grounding && (
        <FieldEditor
          field={grounding}
          label={grounding.label}
          value={clip.grounding}
          onChange={(value) => edit(setClipKey(id, "grounding", value))}
        />
      )}
    </Section>
  );
}

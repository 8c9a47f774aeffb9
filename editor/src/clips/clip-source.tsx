import type { Rig } from "@animgraph/runtime";
import { Trash2 } from "lucide-react";
import { setClipKey } from "../document/edits/clip-settings.ts";
import { setEntry } from "../document/edits/settings.ts";
import { getKey, type JsonObject } from "../document/json.ts";
import { edit } from "../document/store.ts";
import { ReferenceSelect } from "../fields/reference-select.tsx";
import { Section } from "../inspector/section.tsx";
import { IconButton } from "../ui/button.tsx";
import { Property } from "../ui/property.tsx";
import { TextField } from "../ui/text-field.tsx";
import { UsesButton } from "../uses/uses-button.tsx";
import { animationOf, storedClip } from "./clip-data.ts";
import { clipRenaming } from "./renaming.ts";

interface ClipSourceProps {
  readonly id: string;
  readonly settings: JsonObject;
  readonly rig: Rig | undefined;
}

/** What a clip is called, and which animation it plays. */
export function ClipSource({ id, settings, rig }: ClipSourceProps) {
  const { file, animation: stored } = storedClip(settings, id);
  const hasEntry = getKey(settings.clips, id) !== undefined;
  const written = typeof stored === "number" ? `#${stored}` : typeof stored === "string" ? stored : id;
  const animations = rig?.animations.map(({ name }) => name) ?? [];

  return (
    <Section title="Source" action={<UsesButton kind="clip" name={id} />}>
      <Property label="Name" help="What nodes call this clip.">
        <TextField label="Clip name" value={id} {...clipRenaming(id)} />
        <IconButton
          icon={Trash2}
          label={animations.includes(id) ? `Clear the settings of ${id}` : `Remove ${id}`}
          disabled={!hasEntry}
          onClick={() => edit(setEntry("clips", id, undefined))}
        />
      </Property>
      <Property label="Animation" help="The animation that this clip plays.">
        {typeof file === "string" && file !== "" ? (
          <span className="truncate">
            {written} of {file}
          </span>
        ) : (
          <ReferenceSelect
            label="Animation"
            to="animation"
            value={animationOf(settings, id, rig)?.name ?? written}
            onChange={(name) => edit(setClipKey(id, "animation", name))}
          />
        )}
      </Property>
    </Section>
  );
}

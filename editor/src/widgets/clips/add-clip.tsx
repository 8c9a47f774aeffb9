import { animationOptions } from "@animgraph/pipeline/clips/clip-data.ts";
import { addClip, newClipId } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { Plus } from "lucide-react";
import { openClip } from "../../state/opened.ts";
import { currentModel, edit, useClipRigs } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { Combobox } from "../../ui/controls/combobox.tsx";

/** Makes a clip of an animation. One animation can have several, each with its own settings. */
export function AddClip({ children }: { readonly children: string }) {
  const { rig, files } = useClipRigs();
  const groups = [["", rig] as const, ...Object.entries(files)].map(([file, source]) => ({
    heading: file || "The character's animations",
    options: animationOptions(source).map(({ value, hint }) => ({
      value: JSON.stringify([file, value]),
      label: value,
      hint,
    })),
  }));

  function add(choice: string) {
    const [file, animation] = JSON.parse(choice) as [string, string];
    // An entry with the name of one of the character's animations would take over the nodes that play it.
    const reserved = file === "" ? [] : (rig?.animations.map(({ name }) => name) ?? []);
    const id = newClipId(currentModel(), animation, reserved);
    edit(addClip(id, animation, file));
    openClip(id);
  }

  return (
    <Combobox searchLabel="Search animations" groups={groups} onChoose={add}>
      <Button variant="quiet" icon={Plus} aria-label="Add clip">
        {children}
      </Button>
    </Combobox>
  );
}

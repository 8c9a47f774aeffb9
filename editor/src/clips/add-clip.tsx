import { Plus } from "lucide-react";
import { addClip, newClipId } from "../document/edits/clips.ts";
import { documentStore, edit } from "../document/store.ts";
import { useReferenceChoices } from "../fields/reference-choices.ts";
import { Button } from "../ui/button.tsx";
import { Combobox } from "../ui/combobox.tsx";
import { openClip } from "./store.ts";

function add(animation: string) {
  const id = newClipId(documentStore.getState().model, animation);
  edit(addClip(id, animation));
  openClip(id);
}

/** Makes a clip of an animation. One animation can have several, each with its own settings. */
export function AddClip({ children }: { readonly children: string }) {
  return (
    <Combobox searchLabel="Search animations" groups={useReferenceChoices("animation")} onChoose={add}>
      <Button variant="quiet" icon={Plus} aria-label="Add clip">
        {children}
      </Button>
    </Combobox>
  );
}

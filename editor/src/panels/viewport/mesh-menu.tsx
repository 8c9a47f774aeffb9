import { hiddenMeshesOf, setMeshShown } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { edit, useModel } from "../../state/workspace.ts";

/** Hides some of a character's meshes, such as the spare weapons that an asset pack puts in its hands. */
export function MeshMenu({ names }: { readonly names: readonly string[] }) {
  const stored = useModel((model) => model.layout.hiddenMeshes);
  const hidden = hiddenMeshesOf({ layout: { hiddenMeshes: stored } });
  const shown = names.filter((name) => !hidden.includes(name)).length;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="viewport-meshes">
        {shown < names.length && `${shown} of `}
        {names.length} {names.length === 1 ? "mesh" : "meshes"}
        <ChevronDown size={12} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup viewport-mesh-list"
          side="left"
          align="start"
          sideOffset={16}
          collisionPadding={8}
        >
          {names.map((name) => (
            <DropdownMenu.CheckboxItem
              key={name}
              className="popup-item"
              checked={!hidden.includes(name)}
              onCheckedChange={(isShown) => edit(setMeshShown(name, isShown))}
              onSelect={(event) => event.preventDefault()}
            >
              <Check size={14} aria-hidden />
              <span className="truncate">{name}</span>
            </DropdownMenu.CheckboxItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

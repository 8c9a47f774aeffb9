import { type NamedKind, placeOfUse, type Use, usesIn } from "@animgraph/pipeline/document/references/uses.ts";
import { Link2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { revealNode } from "../../state/canvas-view.ts";
import { openClip, revealClipSet } from "../../state/opened.ts";
import { selectTransition } from "../../state/select.ts";
import { useModel } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import "./uses.css";

interface Named {
  readonly kind: NamedKind;
  readonly name: string;
}

const HOW_TO_USE: Record<NamedKind, string> = {
  parameter: "Wire it on the canvas, or test it in a transition.",
  clip: "Drag it to the canvas.",
  mask: "Choose it on a blend node.",
};

/** Lists the places that use a parameter, a clip or a mask, and leads to them. */
export function UsesButton({ kind, name }: Named) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" icon={Link2} aria-label={`Show uses of ${name}`}>
          Show uses
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup uses" align="start" sideOffset={4} collisionPadding={8}>
          <UseList kind={kind} name={name} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function goTo({ by }: Use) {
  if ("clip" in by) return openClip(by.clip);
  if ("clipSet" in by) return revealClipSet(["clipSets", by.clipSet, by.replaced]);
  if (by.transition === undefined) return revealNode(by.node);
  selectTransition(by.node, by.transition);
}

function UseList({ kind, name }: Named) {
  const model = useModel();
  const uses = usesIn(model, kind).filter((use) => use.name === name);
  const heading = uses.length === 0 ? `Nothing uses ${name}. ${HOW_TO_USE[kind]}` : `Uses of ${name}`;
  return (
    <>
      <DropdownMenu.Label className="uses-heading">{heading}</DropdownMenu.Label>
      {uses.map((use, index) => (
        <DropdownMenu.Item key={index} className="popup-item" onSelect={() => goTo(use)}>
          <span className="truncate">{placeOfUse(model, use)}</span>
          <span className="popup-item-hint">{use.field}</span>
        </DropdownMenu.Item>
      ))}
    </>
  );
}

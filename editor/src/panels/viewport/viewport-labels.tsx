import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { hiddenMeshesOf, setMeshShown } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { counted } from "@animgraph/pipeline/files/report.ts";
import { Check, ChevronDown, FileBox, LoaderCircle, type LucideIcon, MonitorOff, X } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useStore } from "zustand";
import { isLoading, loadingStore } from "../../state/page/loading.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import {
  currentPlayer,
  edit,
  useCharacter,
  useDocument,
  useModel,
  usePlayer,
  usePosedCharacter,
} from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { ClipSetMenu } from "./clip-set-menu.tsx";
import { GhostLegend } from "./overlay/ghosts.tsx";
import { MatchingLegend } from "./overlay/matching-paths.tsx";

/** Names the character, the watched poses and the grid's scale, in the corners of the view. */
export function ViewportCaption() {
  const character = usePosedCharacter();
  const isOwn = useCharacter((state) => state.character === character);
  const shown = useStore(viewportStore, (state) => state.shown);
  const borrowed = useDocument(
    ({ model }) =>
      Object.values(asObject(model.settings.clips)).filter((clip) => getKey(clip, "file") !== undefined).length,
  );
  if (!character || !shown) return null;

  const { joints, animations } = character.rig;
  return (
    <div className="viewport-caption">
      <p className="viewport-caption-name truncate">{character.fileName}</p>
      <p>
        {count(joints.length, "joint")} · {count(animations.length + (isOwn ? borrowed : 0), "clip")}
      </p>
      {shown.hasMesh && <MeshMenu names={shown.meshNames} />}
      <GhostLegend />
      <div className="viewport-caption-foot">
        <ClipSetMenu />
        <MatchingLegend />
        <p>Grid {shown.gridSpacing} m</p>
      </div>
    </div>
  );
}

/** Hides some of a character's meshes, such as the spare weapons that an asset pack puts in its hands. */
function MeshMenu({ names }: { readonly names: readonly string[] }) {
  const stored = useModel((model) => model.layout.hiddenMeshes);
  const hidden = hiddenMeshesOf({ layout: { hiddenMeshes: stored } });
  const shown = names.filter((name) => !hidden.includes(name)).length;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="viewport-meshes">
        {shown < names.length && `${shown} of `}
        {counted(names.length, "mesh", "meshes")}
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

/** Says that the view is not the graph's, and leads back to it. */
export function PreviewLabel() {
  const subject = usePlayer(({ source }) => (source.kind === "preview" ? source.subject : undefined));
  if (!subject) return null;
  return (
    <div className="corner-label viewport-preview">
      <p className="truncate">
        <strong>Preview</strong> {subject.label}
      </p>
      <IconButton icon={X} label="Back to the graph" onClick={() => currentPlayer().endPreview()} />
    </div>
  );
}

/** Says why no character is showing, and what to do about it. */
export function ViewportMessage() {
  const { character, missingFile } = useCharacter((state) => state);
  const loading = useStore(loadingStore, isLoading);
  const failure = useStore(viewportStore, (state) => state.failure);
  const shown = useStore(viewportStore, (state) => state.shown);

  if (missingFile !== undefined && !loading) {
    const advice = "This graph was made for that character. Drop another model to use it instead.";
    return <Message icon={FileBox} title={`Drop ${missingFile} here`} advice={advice} />;
  }
  if (failure) return <Message icon={MonitorOff} {...failure} />;
  if (loading || (character && !shown)) return <Message icon={LoaderCircle} title="Loading the character" busy />;
  if (!character) return <Message icon={FileBox} title="Drop a character here" advice="A .glb or .gltf file." />;
  return null;
}

interface MessageProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly advice?: string;
  readonly busy?: boolean;
}

function Message({ icon: Icon, title, advice, busy }: MessageProps) {
  return (
    <output className="viewport-message" data-busy={busy}>
      <Icon size={22} strokeWidth={1.5} aria-hidden />
      <strong>{title}</strong>
      {advice && <span>{advice}</span>}
    </output>
  );
}

function count(amount: number, noun: string): string {
  return amount === 0 ? `no ${noun}s` : counted(amount, noun);
}

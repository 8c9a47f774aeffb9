import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { FileBox, LoaderCircle, type LucideIcon, MonitorOff, X } from "lucide-react";
import { useStore } from "zustand";
import { isLoading, loadingStore } from "../../state/page/loading.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import { currentPlayer, useCharacter, useDocument, usePlayer } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { MeshMenu } from "./mesh-menu.tsx";

/** Names the character and the grid's scale, in the corners of the view. */
export function ViewportCaption() {
  const character = useCharacter((state) => state.character);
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
        {count(joints.length, "joint")} · {count(animations.length + borrowed, "clip")}
      </p>
      {shown.hasMesh && <MeshMenu names={shown.meshNames} />}
      <p className="viewport-caption-grid">Grid {shown.gridSpacing} m</p>
    </div>
  );
}

/** Says that the view is not the graph's, and leads back to it. */
export function PreviewLabel() {
  const subject = usePlayer(({ source }) => (source.kind === "preview" ? source.subject : undefined));
  if (!subject) return null;
  return (
    <div className="viewport-preview">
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
  return `${amount === 0 ? "no" : amount} ${noun}${amount === 1 ? "" : "s"}`;
}

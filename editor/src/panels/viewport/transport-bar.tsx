import { type GroundKind, groundKinds, groundOf, setGround } from "@animgraph/pipeline/document/layout/ground.ts";
import { Bone, Focus, Footprints, Pause, Play } from "lucide-react";
import { useStore } from "zustand";
import { viewportStore } from "../../state/page/viewport.ts";
import type { PlayerSource } from "../../state/player/source.ts";
import { currentPlayer, edit, useModel, usePlayer } from "../../state/workspace.ts";
import { Select } from "../../ui/controls/select.tsx";
import { CommandButton } from "../../widgets/commands/command-controls.tsx";
import { FrameText } from "../../widgets/playback/frame-text.tsx";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((speed) => ({ value: String(speed), label: `${speed}×` }));
const clockText = ({ time }: PlayerSource) => `${time.toFixed(2)} s`;

export function TransportBar() {
  const { playing, speed, movesWithRootMotion } = usePlayer((state) => state);
  const { shown, showSkeleton } = useStore(viewportStore);

  return (
    <section className="transport-bar" aria-label="Playback">
      <CommandButton id="restart" label="Restart" />
      <CommandButton id="play" icon={playing ? Pause : Play} label={playing ? "Pause" : "Play"} />
      <CommandButton id="step" label="Step one frame" />
      <Select
        label="Playback speed"
        value={String(speed)}
        options={SPEEDS}
        onChange={(value) => currentPlayer().setSpeed(Number(value))}
      />
      <FrameText className="transport-clock truncate" role="timer" aria-label="Time played" read={clockText} />
      <GroundSelect />
      <CommandButton
        id="rootMotion"
        icon={Footprints}
        label="Move with root motion"
        pressed={movesWithRootMotion}
        disabled={!shown}
      />
      <CommandButton
        id="skeleton"
        icon={Bone}
        label="Show skeleton"
        pressed={showSkeleton || shown?.hasMesh === false}
        disabled={!shown?.hasMesh}
      />
      <CommandButton id="frameCharacter" icon={Focus} label="Frame the character" disabled={!shown} />
    </section>
  );
}

const GROUND_LABELS: Readonly<Record<GroundKind, string>> = { flat: "Flat", slope: "Slope", stairs: "Stairs" };
const GROUNDS = groundKinds.map((value) => ({ value, label: GROUND_LABELS[value] }));

function GroundSelect() {
  const ground = useModel((model) => groundOf(model));
  return <Select label="Ground" value={ground} options={GROUNDS} onChange={(kind) => edit(setGround(kind))} />;
}

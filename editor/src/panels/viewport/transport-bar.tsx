import { Bone, Focus, Footprints, Pause, Play, SkipBack, StepForward } from "lucide-react";
import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { commandOf } from "../../state/page/commands.ts";
import { viewportStore } from "../../state/page/viewport.ts";
import { currentPlayer, currentSource, onFrame, usePlayer } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { keyHint } from "../../widgets/commands/command-button.tsx";
import { GroundSelect } from "./ground-select.tsx";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((speed) => ({ value: String(speed), label: `${speed}×` }));

export function TransportBar() {
  const playing = usePlayer((state) => state.playing);
  const speed = usePlayer((state) => state.speed);
  const movesWithRootMotion = usePlayer((state) => state.movesWithRootMotion);
  const { shown, showSkeleton } = useStore(viewportStore);

  return (
    <section className="transport-bar" aria-label="Playback">
      <IconButton icon={SkipBack} label="Restart" hint={keyHint("restart")} onClick={commandOf("restart").run} />
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        hint={keyHint("play")}
        onClick={commandOf("play").run}
      />
      <IconButton icon={StepForward} label="Step one frame" hint={keyHint("step")} onClick={commandOf("step").run} />
      <Select
        label="Playback speed"
        value={String(speed)}
        options={SPEEDS}
        onChange={(value) => currentPlayer().setSpeed(Number(value))}
      />
      <Clock />
      <GroundSelect />
      <IconButton
        icon={Footprints}
        label="Move with root motion"
        pressed={movesWithRootMotion}
        disabled={!shown}
        onClick={commandOf("rootMotion").run}
      />
      <IconButton
        icon={Bone}
        label="Show skeleton"
        pressed={showSkeleton || shown?.hasMesh === false}
        disabled={!shown?.hasMesh}
        onClick={commandOf("skeleton").run}
      />
      <IconButton
        icon={Focus}
        label="Frame the character"
        disabled={!shown}
        onClick={commandOf("frameCharacter").run}
      />
    </section>
  );
}

/** Writes to the DOM itself, so that React has nothing to do while time passes. */
function Clock() {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const show = () => {
      if (element.current) element.current.textContent = `${currentSource().time.toFixed(2)} s`;
    };
    show();
    return onFrame(show);
  }, []);
  return <span className="transport-clock truncate" role="timer" aria-label="Time played" ref={element} />;
}

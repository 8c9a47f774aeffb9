import { Bone, Focus, Footprints, Pause, Play, SkipBack, StepForward } from "lucide-react";
import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { player } from "../player/player.ts";
import { playerStore } from "../player/store.ts";
import { IconButton } from "../ui/button.tsx";
import { Select } from "../ui/select.tsx";
import { viewportStore } from "./store.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((speed) => ({ value: String(speed), label: `${speed}×` }));

export function TransportBar() {
  const playing = useStore(playerStore, (state) => state.playing);
  const speed = useStore(playerStore, (state) => state.speed);
  const { stage, shown, showSkeleton, travelling } = useStore(viewportStore);

  return (
    <section className="transport-bar" aria-label="Playback">
      <IconButton icon={SkipBack} label="Restart" onClick={() => player.restart()} />
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        onClick={() => (playing ? player.pause() : player.play())}
      />
      <IconButton icon={StepForward} label="Step one frame" onClick={() => player.step()} />
      <Select
        label="Playback speed"
        value={String(speed)}
        options={SPEEDS}
        onChange={(value) => player.setSpeed(Number(value))}
      />
      <Clock />
      <IconButton
        icon={Footprints}
        label="Travel with root motion"
        pressed={travelling}
        disabled={!shown}
        onClick={() => viewportStore.setState({ travelling: !travelling })}
      />
      <IconButton
        icon={Bone}
        label="Show skeleton"
        pressed={showSkeleton || shown?.hasMesh === false}
        disabled={!shown?.hasMesh}
        onClick={() => viewportStore.setState({ showSkeleton: !showSkeleton })}
      />
      <IconButton icon={Focus} label="Frame the character" disabled={!shown} onClick={() => stage?.frame()} />
    </section>
  );
}

/** Writes to the DOM itself, so that React has nothing to do while time passes. */
function Clock() {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const show = () => {
      if (element.current) element.current.textContent = `${player.time().toFixed(2)} s`;
    };
    show();
    return player.onFrame(show);
  }, []);
  return <span className="transport-clock truncate" role="timer" aria-label="Time played" ref={element} />;
}

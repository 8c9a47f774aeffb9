import { useAnimGraph } from "@animgraph/runtime/react";
import { Canvas, useThree } from "@react-three/fiber";
import { StrictMode, Suspense, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Guard } from "./react-guard.jsx";

/** Tells the test of each commit, and lets it choose how many guards there are. */
function Guards() {
  const [wanted, setWanted] = useState({ count: 1, shown() {} });
  const { gl, advance, clock, scene } = useThree();
  const { model } = useAnimGraph("locomotion.animgraph.json");
  useEffect(() => {
    window.game = {
      show: (count) => new Promise((shown) => setWanted({ count, shown })),
      play(frames) {
        for (let frame = 0; frame < frames; frame++) advance(clock.elapsedTime + 0.25);
      },
      guards: () => scene.getObjectsByProperty("name", "guard"),
      counts: () => ({ ...gl.info.memory, programs: gl.info.programs.length }),
    };
    wanted.shown();
  });
  return (
    <>
      <primitive object={model.root} />
      {Array.from({ length: wanted.count }, (_, index) => (
        <Guard key={index} index={index} />
      ))}
    </>
  );
}

document.querySelector("canvas").remove();
createRoot(document.body.appendChild(document.createElement("div"))).render(
  <StrictMode>
    <Canvas frameloop="never" gl={{ antialias: false }} camera={{ position: [0, 9, 16] }} style={{ height: 240 }}>
      <hemisphereLight args={[0xffffff, 0x444444, 3]} />
      <Suspense>
        <Guards />
      </Suspense>
    </Canvas>
  </StrictMode>,
);

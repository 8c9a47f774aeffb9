import { Canvas } from "@react-three/fiber";
import { StrictMode, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { MathUtils } from "three";
import { Hud } from "../shared/hud.ts";
import { Input } from "../shared/input.ts";
import { FIELD_OF_VIEW } from "../shared/scenery.ts";
import { LEVEL } from "./level.ts";
import { createCapsule } from "./physics.ts";
import { Player } from "./player.tsx";
import { Solids, Stage } from "./stage.tsx";

const game = document.querySelector<HTMLElement>("#game")!;
const [input, hud, capsule] = [new Input(game), new Hud(), await createCapsule(LEVEL)];
const height = hud.addReading("Height");

createRoot(game).render(
  <StrictMode>
    <Canvas flat shadows="percentage" camera={{ fov: MathUtils.radToDeg(FIELD_OF_VIEW), far: 100 }}>
      <Stage />
      <Solids solids={LEVEL} />
      <Suspense>
        <Player input={input} capsule={capsule} hud={hud} height={height} />
      </Suspense>
    </Canvas>
  </StrictMode>,
);

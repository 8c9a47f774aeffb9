// Lights, floor and scenery: ordinary React Three Fiber, with nothing of AnimGraph in it.
import { useState } from "react";
import { FOG, SKY, type Solid, SUN } from "../shared/scenery.ts";
import { createFloor } from "../three/stage.ts";

export function Stage() {
  const [floor] = useState(createFloor);
  const { position, reach } = SUN;
  return (
    <>
      <color attach="background" args={[SKY]} />
      <fog attach="fog" args={[SKY, FOG.start, FOG.end]} />
      <hemisphereLight args={["#c4d4ff", "#5a5560", 1.5]} />
      <directionalLight
        args={["#fff3e2", 2.6]}
        position={position}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.03}
        shadow-radius={2}
      >
        <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 0.5, 50]} />
      </directionalLight>
      <primitive object={floor} />
    </>
  );
}

export function Solids({ solids }: { readonly solids: readonly Solid[] }) {
  return solids.map(({ shape, size, at, yaw = 0, colour, glows = false }, index) => (
    <mesh key={index} position={at} scale={size} rotation-y={yaw} castShadow={!glows} receiveShadow>
      {shape === "box" ? <boxGeometry /> : <cylinderGeometry args={[0.5, 0.5, 1, 40]} />}
      {glows ? <meshBasicMaterial color={colour} /> : <meshLambertMaterial color={colour} />}
    </mesh>
  ));
}

// The React scene that the guide's samples take a game to have.
import { createRoot, extend } from "@react-three/fiber";
import { type ReactNode, StrictMode, Suspense, useEffect } from "react";
import { CylinderGeometry, Group, Mesh, SkinnedMesh, Vector3 } from "three";
import { onFrame, scene } from "./three-scene.ts";

extend({ CylinderGeometry, Group, Mesh, SkinnedMesh });

const capsule = new Vector3();

export const moveCapsule = (by: Vector3) => capsule.add(by);

function Mounted({ onMount }: { readonly onMount: () => void }) {
  useEffect(() => onMount(), [onMount]);
  return null;
}

export async function show(children: ReactNode): Promise<void> {
  const root = createRoot(document.createElement("canvas"));
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, scene, frameloop: "never", size: { width: 1, height: 1, top: 0, left: 0 } });
  await new Promise<void>((mounted) => {
    const store = root.render(
      <StrictMode>
        <Suspense>
          {children}
          <Mounted onMount={mounted} />
        </Suspense>
      </StrictMode>,
    );
    onFrame((seconds) => store.getState().advance(store.getState().clock.elapsedTime + seconds));
  });
}

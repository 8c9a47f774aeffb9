import { useCallback, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { packProject } from "../../io/packing/pack-project.ts";
import type { Reply } from "../../io/packing/worker.ts";
import type { Project } from "../../state/project/project.ts";

/** Packs a project on request. Unmounting cancels that, and a change to the project also discards the result. */
export function usePacking(project: Project) {
  const [status, setStatus] = useState<Reply>();
  const stop = useRef<() => void>(undefined);
  const reset = useCallback(() => {
    stop.current?.();
    setStatus(undefined);
  }, []);
  // A drop, or a change on disk, can come while the dialog is open.
  const model = useStore(project.document, (state) => state.model);
  const files = useStore(project.files, (state) => state.files);
  useEffect(() => reset, [reset, model, files]);

  function start(error: number) {
    reset();
    setStatus({ step: "reading" });
    stop.current = packProject(project.toData(), error, setStatus);
  }
  return { status, start, reset };
}

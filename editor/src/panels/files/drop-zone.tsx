import { describeSources, toSources } from "@animgraph/pipeline/import/sources.ts";
import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { droppedHandles } from "../../io/disk/file-system.ts";
import { openSources } from "../../io/open/open.ts";
import { droppedSources } from "../../io/reading/dropped-sources.ts";
import "./drop-zone.css";

/** Lets files be dropped anywhere on the page, and says so while they are held over it. */
export function DropZone() {
  const [holding, setHolding] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    function onFiles(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    onFiles("dragover", () => setHolding(true));
    onFiles("dragleave", (event) => setHolding(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setHolding(false);
      const { dataTransfer } = event;
      if (!dataTransfer?.files.length) return;
      const name = describeSources(toSources(dataTransfer.files));
      void openSources(name, droppedSources(dataTransfer), droppedHandles(dataTransfer));
    });
    return () => listening.abort();
  }, []);

  if (!holding) return null;
  return (
    <div className="drop-zone">
      <FileUp size={32} strokeWidth={1.25} aria-hidden />
      <strong>Drop to open</strong>
      <p>A graph (ours or O3DE’s), characters and clips (.glb, .gltf, .fbx, .vrm), or a folder or zip of them</p>
    </div>
  );
}

import { useEffect, useRef } from "react";
import { mountStage } from "./mount-stage.ts";
import { TransportBar } from "./transport-bar.tsx";
import { PreviewLabel, ViewportCaption, ViewportMessage } from "./viewport-labels.tsx";
import "./viewport.css";

/** The character as the graph poses it, above the controls of the clock. Fills its parent. */
export function Viewport() {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? mountStage(host.current) : undefined), []);

  return (
    <div className="viewport">
      <div className="viewport-view">
        <div className="viewport-canvas" ref={host} />
        <ViewportCaption />
        <ViewportMessage />
        <PreviewLabel />
      </div>
      <TransportBar />
    </div>
  );
}

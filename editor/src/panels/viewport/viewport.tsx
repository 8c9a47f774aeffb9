import { MaximiseButton } from "../../ui/layout/panel.tsx";
import { PastLabel } from "../../widgets/playback/past-label.tsx";
import { BakingProgress } from "./baking-progress.tsx";
import { attachControls } from "./bindings/controls.ts";
import { BindingLegend } from "./bindings/legend.tsx";
import { mountStage } from "./mount-stage.ts";
import { Overlay } from "./overlay/overlay.tsx";
import { RagdollHint } from "./ragdoll/ragdoll-hint.tsx";
import { RagdollMarks } from "./ragdoll/ragdoll-marks.tsx";
import { TransportBar } from "./transport-bar.tsx";
import { PreviewLabel, ViewportCaption, ViewportMessage } from "./viewport-labels.tsx";
import "./viewport.css";

/** The character as the graph poses it, above the controls of the clock. Fills its parent. */
export function Viewport() {
  return (
    <div className="viewport">
      <div className="viewport-view" ref={attachControls} tabIndex={-1}>
        <div className="viewport-canvas" ref={mountStage} />
        <Overlay>
          <RagdollMarks />
        </Overlay>
        <RagdollHint />
        <ViewportCaption />
        <ViewportMessage />
        <BakingProgress />
        <BindingLegend />
        <PreviewLabel />
        <PastLabel />
        <div className="viewport-maximise">
          <MaximiseButton id="viewport" />
        </div>
      </div>
      <TransportBar />
    </div>
  );
}

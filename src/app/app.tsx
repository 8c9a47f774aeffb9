import { Page } from "@animgraph/editor";
import type { PointerEvent } from "react";
import { Panel, Separator } from "react-resizable-panels";
import { Slot } from "./slot.tsx";
import { Pane, Split } from "./split.tsx";
import "./app.css";

/** A divider takes presses a little to each side of itself. The canvas must not start a selection box with them too. */
function keepPressForDivider(event: PointerEvent) {
  if (event.defaultPrevented) event.stopPropagation();
}

export function App() {
  return (
    <Page>
      <main onPointerDownCapture={keepPressForDivider}>
        <Split id="columns" orientation="horizontal">
          <Pane id="left" defaultSize="15%" minSize={216} maxSize="35%">
            <Split id="left-rows" orientation="vertical">
              <Pane id="palette" defaultSize="58%" minSize={180} keepsTitle>
                <Slot id="palette" />
              </Pane>
              <Separator aria-label="Resize the palette and the parameters" />
              <Pane id="parameters" defaultSize="42%" minSize={120} keepsTitle>
                <Slot id="parameters" />
              </Pane>
            </Split>
          </Pane>
          <Separator aria-label="Resize the left panels" />
          <Panel id="middle" minSize={320}>
            <Split id="middle-rows" orientation="vertical">
              <Panel id="canvas" minSize={200}>
                <Slot id="canvas" />
              </Panel>
              <Separator aria-label="Resize the problems" />
              <Pane id="problems" groupResizeBehavior="preserve-pixel-size" defaultSize={110} minSize={68} keepsTitle>
                <Slot id="problems" />
              </Pane>
            </Split>
          </Panel>
          <Separator aria-label="Resize the right panels" />
          <Pane id="right" defaultSize="26%" minSize={310} maxSize="60%">
            <Split id="right-rows" orientation="vertical">
              <Pane id="viewport" defaultSize="52%" minSize={180}>
                <Slot id="viewport" />
              </Pane>
              <Separator aria-label="Resize the viewport and the inspector" />
              <Pane id="inspector" defaultSize="48%" minSize={120} keepsTitle>
                <Slot id="inspector" />
              </Pane>
            </Split>
          </Pane>
        </Split>
      </main>
    </Page>
  );
}

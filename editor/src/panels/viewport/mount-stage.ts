import { viewportStore } from "../../state/page/viewport.ts";

const NO_WEBGL = {
  title: "The viewport needs WebGL 2",
  advice: "Turn on hardware acceleration in your browser to see the character. Editing and export still work.",
};

/** Loads Babylon.js and shows the character in a new canvas inside `host`. Returns the function that undoes it. */
export function mountStage(host: HTMLDivElement): () => void {
  // A canvas keeps its first context for life, so each stage gets a canvas of its own.
  const canvas = document.createElement("canvas");
  canvas.ariaLabel = "Viewport";
  host.append(canvas);
  // Asking here spares a browser without WebGL the download. The engine is later handed this same context.
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true, premultipliedAlpha: true });
  if (context) void start(canvas);
  else viewportStore.setState({ failure: NO_WEBGL });

  return () => {
    viewportStore.getState().stage?.dispose();
    viewportStore.setState({ stage: undefined, failure: undefined, shown: undefined });
    canvas.remove();
  };
}

async function start(canvas: HTMLCanvasElement) {
  try {
    const { Stage } = await import("./scene/stage.ts");
    if (canvas.isConnected) viewportStore.setState({ stage: new Stage(canvas) });
  } catch (error) {
    console.error(error);
    const advice = "Export your graph, then reload the page to try again.";
    viewportStore.setState({ failure: { title: "The viewport could not start", advice } });
  }
}

import { clamp, type NodeReadings } from "@animgraph/runtime/authoring";

/**
 * An element of a node shows a live value by naming it in `data-live`, with the port or clip in `data-key`.
 * Each drawer writes only what changed, since a write costs the browser a layout even when it is the same.
 */
type Draw = (element: HTMLElement, readings: NodeReadings | undefined, key: string) => void;

export function setText(element: HTMLElement, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

export function setBar(element: HTMLElement, fraction: number) {
  const transform = `scaleX(${Number(clamp(fraction, 0, 1).toFixed(3))})`;
  if (element.style.transform !== transform) element.style.transform = transform;
}

export function percent(weight: number): string {
  return `${Math.round(weight * 100)}%`;
}

function describeValue(numbers: readonly number[] | undefined, type: string | undefined): string {
  // A string's number is only its place in a table.
  if (!Array.isArray(numbers) || type === "string") return "";
  const [first = 0]: readonly number[] = numbers;
  if (type === "bool") return first === 0 ? "off" : "on";
  if (type === "trigger") return first === 0 ? "" : "fired";
  if (type === "int") return String(first);
  if (type === "pose") return percent(first);
  return numbers.map((value: number) => value.toFixed(numbers.length > 2 ? 1 : 2)).join(" ");
}

function clipWeight(readings: NodeReadings | undefined, name: string): number {
  if (!readings?.active) return 0;
  return readings.clips.reduce((sum, { clip, weight }) => (clip === name ? sum + weight : sum), 0);
}

function sampleWeight(readings: NodeReadings | undefined, index: string): number {
  return (readings?.active && readings.clips.find(({ listed }) => listed === Number(index))?.weight) || 0;
}

const drawers: Readonly<Record<string, Draw>> = {
  weight: (element, readings) => setText(element, readings?.active ? percent(readings.weight) : ""),
  phase: (element, readings) => setBar(element, readings?.active ? readings.phase : 0),
  time: (element, readings) => {
    const { phase = 0, duration = 0, clips = [] } = readings?.active ? readings : {};
    const withoutCycle = clips.some(({ weight }) => weight > 0) ? "playing" : "stopped";
    setText(element, duration > 0 ? `${(phase * duration).toFixed(2)} / ${duration.toFixed(2)} s` : withoutCycle);
  },
  input: (element, readings, port) =>
    setText(element, readings?.active ? describeValue(readings.inputs[port], element.dataset.type) : ""),
  output: (element, readings, port) => setText(element, describeValue(readings?.outputs[port], element.dataset.type)),
  travelSpeed: (element, readings) => {
    if (!readings?.active) setText(element, "Not playing");
    else
      setText(element, readings.travelSpeed === undefined ? "" : `Root motion ${readings.travelSpeed.toFixed(2)} m/s`);
  },
  sampleHalo: (element, readings, index) => {
    // The area, not the width, stands for the weight.
    const scale = String(Number(Math.sqrt(sampleWeight(readings, index)).toFixed(2)));
    if (element.style.scale !== scale) element.style.scale = scale;
  },
  sampleWeight: (element, readings, index) => {
    const weight = sampleWeight(readings, index);
    setText(element, weight >= 0.005 ? percent(weight) : "");
  },
  clipBar: (element, readings, clip) => setBar(element, clipWeight(readings, clip)),
  clipsWeight: (element, readings, clips) => {
    const weight = (JSON.parse(clips) as string[]).reduce((sum, clip) => sum + clipWeight(readings, clip), 0);
    setText(element, weight > 0 ? percent(weight) : "");
  },
  clipWeight: (element, readings, clip) => {
    const weight = clipWeight(readings, clip);
    setText(element, weight > 0 ? percent(weight) : "");
  },
};

export function drawReadings(node: HTMLElement | null, readings: NodeReadings | undefined): void {
  for (const element of node?.querySelectorAll<HTMLElement>("[data-live]") ?? []) {
    drawers[element.dataset.live ?? ""]?.(element, readings, element.dataset.key ?? "");
  }
}

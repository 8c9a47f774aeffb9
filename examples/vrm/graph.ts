import { loadGraph } from "@animgraph/runtime/load";
import type { Names } from "../shared/third-person.animgraph.d.ts";

const url = "../../public/samples/third-person.animgraph.json";

/** Rises to 1 and falls again, between these times in a clip. */
const pulse = (start: number, peak: number, end: number) => [
  { time: start, value: 0 },
  { time: peak, value: 1 },
  { time: end, value: 0 },
];

/** A curve with the name of a VRM expression drives it. In a graph of your own, draw them in the editor. */
const CURVES = {
  Idle: { blink: pulse(1, 1.08, 1.2) },
  Jump: { happy: pulse(0.1, 0.4, 1) },
  JumpForward: { happy: pulse(0.1, 0.4, 1) },
  Hit: { angry: pulse(0, 0.1, 0.6) },
};

/** The third-person sample, with a face. */
export async function loadExpressiveGraph() {
  const document = (await (await fetch(url)).json()) as { clips: Record<string, object> };
  for (const [clip, curves] of Object.entries(CURVES)) document.clips[clip] = { ...document.clips[clip], curves };
  return loadGraph<Names>(document, { url });
}

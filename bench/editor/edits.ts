import type { Browser } from "@playwright/test";
import { median, type Tab } from "./tab.ts";

const EDITS = 11;

interface TraceEvent {
  /** The thread's processor time, in microseconds. */
  readonly tts: number;
  readonly args?: { readonly data?: { readonly message?: string } };
}

/** Disables and enables the selected node in turns. */
async function editRepeatedly(tab: Tab, count: number) {
  for (let edit = 0; edit < count; edit++) {
    await tab.page.keyboard.press("m");
    await tab.frames(2);
  }
}

/** Milliseconds from a key going down until the instance holds the new graph, and of the one compile in between. */
export async function timeEdits(browser: Browser, tab: Tab) {
  await tab.page.evaluate(`addEventListener("keydown", () => console.timeStamp("pressed"), true)`);
  await editRepeatedly(tab, 5);
  await browser.startTracing(tab.page, { categories: ["devtools.timeline"] });
  await editRepeatedly(tab, EDITS);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };

  function spans(from: string, to: string): number[] {
    const [starts = [], ends = []] = [from, to].map((stamp) =>
      traceEvents.filter(({ args }) => args?.data?.message === stamp),
    );
    if (starts.length !== EDITS || ends.length !== EDITS)
      throw new Error(`${EDITS} edits left ${starts.length} "${from}" and ${ends.length} "${to}" stamps.`);
    return starts.map(({ tts }, index) => ((ends[index]?.tts ?? NaN) - tts) / 1000);
  }
  return { edit: median(spans("pressed", "swapped")), compile: median(spans("compiling", "compiled")) };
}

/** How many clips are baked on opening a graph, which shows that the count works, and then during edits. */
export async function countBakes(tab: Tab, open: () => Promise<void>) {
  async function bakesSinceLast() {
    const { result } = await tab.session.send("Profiler.takePreciseCoverage");
    const bakers = result
      .flatMap(({ functions }) => functions)
      .filter(({ functionName }) => /^bake(\$\d+)?$/.test(functionName));
    return bakers.reduce((sum, { ranges }) => sum + (ranges[0]?.count ?? 0), 0);
  }
  await tab.session.send("Profiler.enable");
  await tab.session.send("Profiler.startPreciseCoverage", { callCount: true, detailed: false });
  await open();
  const opening = await bakesSinceLast();
  for (let round = 0; round < 2; round++) {
    // Baked clips are held weakly.
    await tab.session.send("HeapProfiler.collectGarbage");
    await editRepeatedly(tab, 2);
  }
  return { opening, editing: await bakesSinceLast() };
}

import { writeFileSync } from "node:fs";
import type { CDPSession, Page } from "@playwright/test";

/** Room for what is loaded or cached on first use. */
const SLACK = { "heap MB": 5, "buffers MB": 30, "DOM nodes": 1500, listeners: 500 };

export type Usage = Record<keyof typeof SLACK, number>;

interface HeapSnapshot {
  readonly snapshot: { readonly meta: { readonly node_fields: string[]; readonly node_types: [string[]] } };
  readonly nodes: number[];
}

async function takeSnapshot(browser: CDPSession): Promise<string> {
  const chunks: string[] = [];
  browser.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => chunks.push(chunk));
  await browser.send("HeapProfiler.takeHeapSnapshot");
  return chunks.join("");
}

/** The bytes of compiled code on the heap. They grow as more of the editor runs, but no further than all of it. */
function codeBytes(heap: string): number {
  const { snapshot, nodes } = JSON.parse(heap) as HeapSnapshot;
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size, code] = [fields.indexOf("type"), fields.indexOf("self_size"), types[0].indexOf("code")];
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) if (nodes[at + type] === code) bytes += nodes[at + size]!;
  return bytes;
}

/** Compare only what was measured with the same things on the screen. */
export async function measureUsage(page: Page, snapshotPath?: string): Promise<Usage> {
  const browser = await page.context().newCDPSession(page);
  // The second collection takes what the first one's finalizers let go of.
  for (let pass = 0; pass < 2; pass++) await browser.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await browser.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await browser.send("Memory.getDOMCounters");
  const heap = await takeSnapshot(browser);
  if (snapshotPath) writeFileSync(snapshotPath, heap);
  await browser.detach();
  const megabytes = (bytes: number) => Math.round(bytes / 1e5) / 10;
  return {
    "heap MB": megabytes(usedSize - codeBytes(heap)),
    "buffers MB": megabytes(backingStorageSize),
    "DOM nodes": nodes,
    listeners: jsEventListeners,
  };
}

export const FEWEST_MEASUREMENTS = 6;

/** What stayed, all through the last third of a page's life, well above the most that it was in the first third. */
export function keptGrowing(series: readonly Usage[]): string[] {
  if (series.length < FEWEST_MEASUREMENTS) return [];
  const third = Math.floor(series.length / 3);
  return (Object.keys(SLACK) as (keyof Usage)[]).filter((key) => {
    const values = series.map((usage) => usage[key]);
    return Math.min(...values.slice(-third)) > Math.max(...values.slice(0, third)) + SLACK[key];
  });
}

import type { Browser, CDPSession, Page } from "@playwright/test";
import { type Scene, treeOf } from "./scene.ts";

/** React reports each commit to its developer tools, in a production build too. */
const COUNT_COMMITS = `window.commits = 0;
window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject: () => 1, onCommitFiberRoot: () => window.commits++ };`;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** A page with a process and a storage of its own, and the means to measure it. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;

  private constructor(page: Page, session: CDPSession) {
    this.page = page;
    this.session = session;
  }

  static async open(browser: Browser, url: string): Promise<Tab> {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: "dark" });
    page.setDefaultTimeout(180_000);
    // A first listener takes a moment to turn interception on, and a key pressed meanwhile would open the real chooser.
    page.on("filechooser", () => undefined);
    await page.addInitScript(COUNT_COMMITS);
    await page.goto(url);
    await page.waitForFunction("window.showScene !== undefined || window.animgraph?.ready().then(() => true)");
    const session = await page.context().newCDPSession(page);
    // Processor time, since on a busy machine the wall clock also counts other programs.
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    return new Tab(page, session);
  }

  node(name: string) {
    return this.page.locator(`.react-flow__node[aria-label="${name}"]`);
  }

  async frames(count: number): Promise<void> {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Opens a graph of this many nodes, with no layout, as a user would. */
  async openTree(count: number): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.keyboard.press("ControlOrMeta+o");
    const buffer = Buffer.from(JSON.stringify(treeOf(count)));
    await (await chooser).setFiles({ name: "tree.animgraph.json", mimeType: "application/json", buffer });
    await this.page.waitForFunction(
      (least) => document.querySelectorAll(".react-flow__minimap-node").length >= least,
      count,
    );
    await this.page.evaluate("window.animgraph.ready()");
    await this.page.getByText("No problems").waitFor();
    await this.frames(5);
  }

  /** Selects and frames a node. */
  async find(name: string): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+f");
    await this.page.getByRole("dialog").getByRole("combobox").fill(name);
    await this.page.keyboard.press("Enter");
    await this.frames(5);
  }

  async scene(): Promise<Scene> {
    const frame = await this.page.locator(".react-flow").boundingBox();
    if (!frame) throw new Error("The page shows no canvas.");
    const graph = await this.page.evaluate<{ root: Pick<Scene, "nodes">; layout: Pick<Scene, "positions"> }>(
      "window.animgraph.document()",
    );
    return { frame, viewport: await this.viewport(), nodes: graph.root.nodes, positions: graph.layout.positions };
  }

  viewport(): Promise<Scene["viewport"]> {
    return this.page.locator(".react-flow__viewport").evaluate((element) => {
      const { a, e, f } = new DOMMatrix(element.style.transform);
      return { x: e, y: f, zoom: a };
    });
  }

  /** Milliseconds of the main thread's processor time that pass during some work. */
  async time(work: () => Promise<void>): Promise<number> {
    const before = await this.#metric("ThreadTime");
    await work();
    return 1000 * ((await this.#metric("ThreadTime")) - before);
  }

  /** Megabytes in use by scripts and by the DOM, after a collection. */
  async memory(): Promise<number> {
    await this.session.send("HeapProfiler.collectGarbage");
    const { usedSize, embedderHeapUsedSize } = await this.session.send("Runtime.getHeapUsage");
    return (usedSize + embedderHeapUsedSize) / 1e6;
  }

  async #metric(wanted: string): Promise<number> {
    const { metrics } = await this.session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === wanted)?.value ?? NaN;
  }
}

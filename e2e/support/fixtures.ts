import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { startDrop } from "./drop.ts";
import { type EvalOptions, evalJoints, poseDifferences } from "./eval.ts";

export { expect };

export const MANNEQUIN = fileURLToPath(new URL("../../public/samples/mannequin.glb", import.meta.url));
export const SAMPLE_GRAPH = fileURLToPath(new URL("../../public/samples/locomotion.animgraph.json", import.meta.url));

/** Writes a file into the running test's output folder, and returns its path. */
export function writeTestFile(name: string, content: string | Uint8Array): string {
  const path = base.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

/** Drives the page through `window.animgraph`. */
export class Editor {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Opens the page on its sample, paused at time 0. */
  async open(address = "/") {
    await this.page.goto(`${address}?automation`);
    await this.page.waitForFunction(() => window.animgraph !== undefined);
    await this.ready();
  }

  ready() {
    return this.page.evaluate(() => window.animgraph!.ready());
  }

  restart() {
    return this.page.evaluate(() => window.animgraph!.restart());
  }

  step(frames = 1, dt?: number) {
    return this.page.evaluate((args) => window.animgraph!.step(args.frames, args.dt), { frames, dt });
  }

  setParameter(name: string, value: number | boolean | number[]) {
    return this.page.evaluate((args) => window.animgraph!.setParameter(args.name, args.value), { name, value });
  }

  document() {
    return this.page.evaluate(() => window.animgraph!.document());
  }

  joints() {
    return this.page.evaluate(() => window.animgraph!.joints());
  }

  /** Drops files from disk on the middle of the page, and waits until they are read. */
  async dropFiles(...files: string[]) {
    await startDrop(this.page, files);
    await this.ready();
  }

  /** Writes the open document into the test's output folder, and returns its path. */
  async saveDocument() {
    return writeTestFile("open.animgraph.json", JSON.stringify(await this.document()));
  }

  /** Expects the viewport to show, as it stands, what `animgraph eval` gives for a file. */
  async expectJointsOf(graphPath: string, options: EvalOptions) {
    expect(poseDifferences(await this.joints(), evalJoints(graphPath, options))).toEqual([]);
  }

  /** Plays the open graph from its start, and expects the joints that `animgraph eval` gives for a file. */
  async expectToPlayAs(graphPath: string, options: EvalOptions) {
    await this.ready();
    for (const [name, value] of Object.entries(options.set ?? {})) await this.setParameter(name, value);
    await this.restart();
    await this.step(options.frames, options.dt);
    await this.expectJointsOf(graphPath, options);
  }
}

export function refuseWebGl() {
  const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
  Reflect.set(HTMLCanvasElement.prototype, "getContext", function (this: HTMLCanvasElement, ...args: [string]) {
    return args[0].includes("webgl") ? null : getContext.apply(this, args);
  });
}

/** Shaders still compile and the scene still runs, but no pixel is filled, which takes software 0.1 s a frame. */
function skipDrawing() {
  for (const call of ["clear", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
    Reflect.set(WebGL2RenderingContext.prototype, call, () => {});
  }
}

function dismissFirstSteps() {
  // A blank page has no storage.
  if (location.protocol === "http:") localStorage.setItem("animgraph.hint", "dismissed");
}

interface Fixtures {
  /**
   * `test.use({ webgl: false })` leaves the viewport empty, which is much faster. `editor.joints()` then throws.
   * `"undrawn"` is for a test that needs the viewport's scene, but never looks at its pixels.
   */
  webgl: boolean | "undrawn";
  /** `true` shows the strip of first steps, which tests otherwise find dismissed. */
  firstVisit: boolean;
  /** Matches the console errors that a test brings about on purpose. */
  expectedError: RegExp | undefined;
  /** The origins that the page may ask. A test adds those of the servers that it starts. */
  ownOrigins: Set<string | undefined>;
  editor: Editor;
  cleanRun: undefined;
}

/** Every test fails on a console error, an uncaught exception or a request to another host. */
export const test = base.extend<Fixtures>({
  webgl: [true, { option: true }],
  firstVisit: [false, { option: true }],
  expectedError: [undefined, { option: true }],
  context: async ({ context, webgl, firstVisit }, provide) => {
    if (!firstVisit) await context.addInitScript(dismissFirstSteps);
    if (!webgl) await context.addInitScript(refuseWebGl);
    if (webgl === "undrawn") await context.addInitScript(skipDrawing);
    await provide(context);
  },
  ownOrigins: ({ baseURL }, provide) => provide(new Set([baseURL])),
  cleanRun: [
    async ({ context, ownOrigins, expectedError }, provide) => {
      const faults: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error" && !expectedError?.test(message.text()))
          faults.push(`Console error: ${message.text()}`);
      });
      context.on("weberror", (error) => faults.push(`Uncaught: ${error.error().stack}`));
      // Not a route, which would send every request through this process. The browser resolves no outside name.
      context.on("request", (request) => {
        const { protocol, origin, href } = new URL(request.url());
        if (protocol.startsWith("http") && !ownOrigins.has(origin)) faults.push(`Outside request: ${href}`);
      });
      await provide(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  editor: async ({ page }, provide) => {
    const editor = new Editor(page);
    await editor.open();
    await provide(editor);
  },
});

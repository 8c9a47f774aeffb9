import type { Page } from "@playwright/test";
import { createServer, type ViteDevServer } from "vite";
import { test as base } from "./fixtures.ts";

export const test = base.extend<object, { examples: ViteDevServer }>({
  examples: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide, { parallelIndex }) => {
      const server = await createServer({
        configFile: "examples/vite.config.ts",
        // Servers that share a cache rewrite it under each other, and a page then gets two copies of its engine.
        cacheDir: `node_modules/.vite-examples-${parallelIndex}`,
        // A library that is first met in a test makes Vite bundle all again, under the page that is loading them.
        optimizeDeps: { entries: ["e2e/support/*-page.ts"] },
        logLevel: "warn",
        server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
      });
      await provide(await server.listen());
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ examples }, provide) => provide(new URL(examples.resolvedUrls!.local[0]!).origin),
});

/** WebGL is software here, so the page's drawing calls take effect only in the frames that a test looks at. */
function drawOnlyWhenWatched() {
  // Babylon.js draws to prepare its textures while it loads.
  Reflect.set(globalThis, "isWatched", true);
  const { prototype } = WebGL2RenderingContext;
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"] as const) {
    const draw = Reflect.get(prototype, name);
    Reflect.set(prototype, name, function (this: WebGL2RenderingContext, ...args: unknown[]) {
      if (Reflect.get(globalThis, "isWatched")) Reflect.apply(draw, this, args);
    });
  }
}

/** Keeps the game from running until the clock is paused, so that how long it took to load changes nothing. */
function holdFrames() {
  const request = requestAnimationFrame;
  const held: FrameRequestCallback[] = [];
  globalThis.requestAnimationFrame = (callback) => held.push(callback);
  Reflect.set(globalThis, "releaseFrames", () => {
    globalThis.requestAnimationFrame = request;
    for (const callback of held) callback(performance.now());
  });
}

export async function open(page: Page, link: string) {
  await page.addInitScript(drawOnlyWhenWatched);
  await page.clock.install({ time: 0 });
  await page.addInitScript(holdFrames);
  await page.goto("/");
  await page.getByRole("link", { name: link }).click();
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  await page.clock.pauseAt("2000-01-01");
  await page.evaluate("isWatched = false; releaseFrames()");
}

/** Runs one frame for each quarter of a second. */
export async function play(page: Page, seconds: number) {
  for (let played = 0; played < seconds; played += 0.25) await page.clock.fastForward(250);
}

export const reading = (page: Page, label: string) => page.locator(`dt:text-is("${label}") + dd`);

type Colour = (r: number, g: number, b: number) => boolean;

/** Draws one more frame, and gives how many pixels have each colour, and where their middle is. */
export async function findColours<Name extends string>(page: Page, colours: Record<Name, Colour>) {
  await page.evaluate("isWatched = true");
  await page.clock.fastForward(17);
  const picture = (await page.screenshot()).toString("base64");
  await page.evaluate("isWatched = false");
  const { width, pixels } = await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    return { width: image.width, pixels: context.getImageData(0, 0, image.width, image.height).data };
  }, picture);
  const find = (matches: Colour) => {
    const found = { count: 0, x: 0, y: 0 };
    for (let at = 0; at < pixels.length / 4; at++) {
      if (!matches(pixels[4 * at]!, pixels[4 * at + 1]!, pixels[4 * at + 2]!)) continue;
      found.count++;
      found.x += ((at % width) - found.x) / found.count;
      found.y += (Math.floor(at / width) - found.y) / found.count;
    }
    return found;
  };
  const entries = Object.entries<Colour>(colours).map(([name, matches]) => [name, find(matches)]);
  return Object.fromEntries(entries) as Record<Name, ReturnType<typeof find>>;
}

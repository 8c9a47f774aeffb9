import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { NodeIO } from "@gltf-transform/core";
import { chromium } from "@playwright/test";
import { InvalidArgumentError, Option, program } from "commander";
import { transformWithOxc } from "vite";
import { launchOptions } from "../chromium.mjs";
import type { SheetRequest } from "./page.ts";

const ORIGIN = "http://strips.localhost";
const THREE = new URL("..", import.meta.resolve("three"));
const PAGE = `<script type="importmap">
  { "imports": { "three": "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" } }
</script><script type="module" src="/page.js"></script>`;

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

/** Any glTF file as one .glb, so that the page needs no other file. */
async function readModel(file: string): Promise<Buffer> {
  try {
    if (file.endsWith(".glb")) return await readFile(file);
    const io = new NodeIO();
    return Buffer.from(await io.writeBinary(await io.read(file)));
  } catch (error) {
    return program.error(`Cannot read ${file}: ${String(error)}\nGive the path of a .glb or .gltf file.`);
  }
}

async function render(model: Buffer, request: SheetRequest): Promise<Buffer> {
  const source = fileURLToPath(new URL("page.ts", import.meta.url));
  const { code } = await transformWithOxc(await readFile(source, "utf8"), source);
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.route(`${ORIGIN}/`, (route) => route.fulfill({ contentType: "text/html", body: PAGE }));
    await page.route(`${ORIGIN}/page.js`, (route) => route.fulfill({ contentType: "text/javascript", body: code }));
    await page.route(`${ORIGIN}/model.glb`, (route) => route.fulfill({ body: model }));
    await page.route(`${ORIGIN}/three/**`, (route) => {
      const path = route.request().url().slice(`${ORIGIN}/three/`.length);
      return route.fulfill({ path: fileURLToPath(new URL(path, THREE)) });
    });
    await page.goto(ORIGIN);
    const dataUrl = await page.evaluate((sheet) => window.drawSheet(sheet), request);
    return Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
  } finally {
    await browser.close();
  }
}

program
  .name("strips")
  .description("Draw a contact sheet: a strip of frames for each clip of a glTF file.")
  .argument("[file]", "a .glb or .gltf file", "public/samples/mannequin.glb")
  .option("-o, --out <png>", "where to write the sheet", "test-results/strips.png")
  .option("--clips <names...>", "the clips to draw (default: all)")
  .addOption(
    new Option("--views <views...>", "the views, left to right")
      .choices(["side", "front", "quarter", "back", "face"])
      .default(["side", "front"]),
  )
  .option("--frames <count>", "frames for each clip and view", count, 8)
  .option("--columns <count>", "clips side by side", count, 1)
  .option("--height <pixels>", "the height of a frame", count, 240)
  .option("--width <pixels>", "the width of a frame (default: to suit a walk)", count)
  .parse();

const { out, ...request } = program.opts<SheetRequest & { out: string }>();
const model = await readModel(String(program.processedArgs[0]));
try {
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, await render(model, request));
  console.log(`Wrote ${out}`);
} catch (error) {
  // Playwright wraps the page's message in a prefix and a stack.
  const message = String(error).replace(/^.*Error: |\n {4}at [^]*/g, "");
  program.error(`Cannot draw ${out}: ${message}`);
}

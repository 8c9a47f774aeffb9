import { NodeIO } from "@gltf-transform/core";
import { webGpuLaunchOptions } from "../scripts/chromium.mjs";
import { test } from "./support/examples.ts";
import { expect, MANNEQUIN } from "./support/fixtures.ts";
import { playing } from "./support/one-clip.ts";

test.use({ launchOptions: webGpuLaunchOptions() });

/** The mannequin with all that a normal map needs: too many attributes for WebGPU to give each a buffer. */
async function mannequinWithTangents() {
  const io = new NodeIO();
  const document = await io.read(MANNEQUIN);
  const accessor = (type, values) => document.createAccessor().setType(type).setArray(Float32Array.from(values));
  const meshes = document.getRoot().listMeshes();
  for (const primitive of meshes.flatMap((mesh) => mesh.listPrimitives())) {
    const normals = primitive.getAttribute("NORMAL")!;
    const tangents = Array.from({ length: normals.getCount() }, (_, vertex) => {
      const [x, , z] = normals.getElement(vertex, [0, 0, 0]);
      const angle = Math.atan2(x, z);
      return [Math.cos(angle), 0, -Math.sin(angle), 1];
    });
    primitive.setAttribute("TANGENT", accessor("VEC4", tangents.flat()));
    primitive.setAttribute("TEXCOORD_0", accessor("VEC2", Array(2 * tangents.length).fill(0.5)));
  }
  return [...(await io.writeBinary(document))];
}

for (const engine of ["left-handed Babylon.js", "three.js"]) {
  for (const api of ["WebGL", "WebGPU"]) {
    test(`in ${engine} on ${api}, a culled, tinted, normal-mapped crowd looks like bound models`, async ({ page }) => {
      const fetched: string[] = [];
      page.on("request", (request) => fetched.push(request.url()));
      await page.goto("/examples/");
      const { betweenFrames, unlike, posed } = await page.evaluate(
        async ([module, ...args]) => (await import(module)).compareCrowd(...args),
        ["/e2e/support/crowd-page.ts", engine, api, await mannequinWithTangents(), playing("Run")] as const,
      );
      await page.screenshot({ path: test.info().outputPath("bound-above-crowd.png") });
      expect(betweenFrames).toBeGreaterThan(1000);
      // Rounding may flip a pixel at an edge.
      expect(Math.max(...unlike)).toBeLessThan(30);
      // The two in view and the one whose shadow is. In the last frame, the update's camera sees none of them.
      expect(posed.map(([, afterDrawing]) => afterDrawing)).toEqual([3, 3, 3]);
      expect(posed[2][0]).toBe(0);
      expect(fetched.some((url) => /three[./_](webgpu|tsl)/.test(url))).toBe(engine === "three.js" && api === "WebGPU");
    });
  }
}

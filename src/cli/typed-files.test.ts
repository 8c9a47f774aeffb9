import { expect, test } from "vitest";
import { animgraph, glb, graph } from "./testing/run.ts";

const loose = (text) => text.normalize("NFD");

test("a graph as typed on Windows, with files as a Mac names them, plays as a clean one", () => {
  const typed = graph((nodes, document) => {
    document.character = "modèles/héros.glb";
    document.parameters = { [loose("célérité")]: { type: "float" } };
    nodes.slide.inputs.playSpeed = "params.célérité";
  })
    .replace("s/h", "s\\h")
    .replace(/\n}$/, ", // done\n}")
    .replaceAll("\n", "\r\n");
  const files = { "G.JSON": Buffer.from(`\uFEFF${typed}`, "utf16le"), [loose("modèles/héros.GLB")]: glb };
  const { stdout, stderr } = animgraph(`eval G.JSON --dt 0.1 --set ${loose("célérité")}=3`, files);
  expect(stderr).toBe("");
  // 2 m/s, at three times the speed, for a tenth of a second.
  expect(JSON.parse(stdout).joints[0].t[0]).toBeCloseTo(0.6, 5);
});

// Other systems' disks take these names for one.
test.runIf(process.platform === "linux")("a path that could be two files, or differs in capitals, says so", () => {
  const twins = { "é.GLB": glb, [loose("é.glb")]: glb };
  expect(animgraph("validate g.json --character é.glb", twins).stderr).toMatch(/2 names .* accents are composed/);
  expect(animgraph("validate g.json --character Hero.glb").stderr).toMatch(/On disk it is "hero.glb"/);
});

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { fbxText } from "@animgraph/pipeline/fbx/testing/fbx-text.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import { Document, NodeIO } from "@gltf-transform/core";
import { describe, expect, test } from "vitest";
import { about, bipedFile, conventions, mixamoFile } from "../../e2e/support/bipeds.ts";
import { gltf, project } from "./testing/run.ts";

const walk = { travel: [0, 0, 1.5] };
const files = {
  "art/body.glb": await bipedFile(conventions.unreal, { size: 2, whole: { scale: 100, turn: about([0, 1, 0], 180) } }),
  "art/moves/Walk.glb": await mixamoFile({ mesh: false, clips: [walk] }),
  "art/moves/Run.glb": await mixamoFile({ mesh: false, clips: [{ travel: [0, 0, 4] }] }),
};
const INIT = "init art/body.glb art/moves/Walk.glb --out game/hero.json";

describe("init", () => {
  test("writes a graph that plays a borrowed clip, in metres and forward", () => {
    const { run, read } = project(files);
    expect(run(INIT)).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("Wrote game/hero.json") });
    expect(JSON.parse(read("game/hero.json"))).toMatchObject({
      character: "../art/body.glb",
      scale: 0.01,
      facing: "-z",
      clips: { Walk: { file: "../art/moves/Walk.glb", skeleton: "mixamorig" } },
    });
    const { stdout, stderr } = run("eval game/hero.json --dt 0.5 --frames 1");
    expect(stderr).toBe("");
    // Twice the legs take twice the stride, for half a second.
    expect(JSON.parse(stdout).rootMotion.t).toEqual([0, 0, 1.5].map((part) => expect.closeTo(part, 2)));
  });

  test("--ragdoll adds one in metres, which plays, packs and is off until a parameter turns it on", () => {
    const { run, read } = project(files);
    expect(run(`${INIT} --ragdoll`)).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringContaining("ragdoll"),
    });
    const { ragdoll, parameters, root } = JSON.parse(read("game/hero.json"));
    // The file is in centimetres, and its thighs are under a metre long.
    const { from, to, radius } = ragdoll.bodies.thigh_l;
    expect(Math.hypot(...from.map((part, axis) => part - to[axis])) + 2 * radius).toBeCloseTo(1, 0);
    expect([parameters, root.nodes.Ragdoll.inputs]).toEqual([
      { limp: { type: "bool" } },
      { pose: "Motion.pose", activate: "Parameters.limp" },
    ]);
    expect(run("validate game/hero.json")).toMatchObject({ status: 0, stderr: "" });
    expect(run("pack game/hero.json --out packed")).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(read("packed/hero.json")).ragdoll).toEqual(ragdoll);
    expect(run("validate packed/hero.json")).toMatchObject({ status: 0, stderr: "" });
  });

  test("--ground-legs plants the feet, before a ragdoll takes over", () => {
    const { run, read } = project(files);
    expect(run(`${INIT} --ground-legs --ragdoll`)).toMatchObject({ status: 0, stderr: "" });
    const legs = ["l", "r"].map((side) => ({ top: `thigh_${side}`, foot: `foot_${side}`, toe: `ball_${side}` }));
    expect(JSON.parse(read("game/hero.json")).root.nodes).toMatchObject({
      "Ground Legs": { attributes: { body: "pelvis", legs }, inputs: { pose: "Motion.pose" } },
      Ragdoll: { inputs: { pose: "Ground Legs.pose" } },
      "Final Output": { inputs: { pose: "Ragdoll.pose" } },
    });
    expect(run("validate game/hero.json")).toMatchObject({ status: 0, stderr: "" });
  });

  test("takes a folder of clips, and the character only once", () => {
    const { run, read } = project(files);
    expect(run("init art/body.glb art --out hero.json").status).toBe(0);
    expect(Object.keys(JSON.parse(read("hero.json")).clips)).toEqual(["Run", "Walk"]);
  });

  test("leaves a .gltf with its buffer, and plays its own clip", () => {
    const beside = Object.entries(gltf.resources).map(([name, bytes]) => [`art/${decodeURIComponent(name)}`, bytes]);
    const { run, read } = project({ "art/bone.gltf": JSON.stringify(gltf.json), ...Object.fromEntries(beside) });
    expect(run("init art/bone.gltf --out hero.json").status).toBe(0);
    expect(read("hero.json")).toContain('"clip": "Slide"');
    expect(run("validate hero.json").status).toBe(0);
  });

  test("converts FBX files beside the graph, and tells namesakes apart", () => {
    const { run, path } = project({ ...files, "a/Take.fbx": fbxText(), "b/Take.fbx": fbxText({ seconds: 2 }) });
    expect(run("init art/body.glb a/Take.fbx b/Take.fbx --out game/hero.json").status).toBe(0);
    expect(readdirSync(path("game"))).toEqual(["a-Take.glb", "b-Take.glb", "hero.json"]);
    expect(run("validate game/hero.json").status).toBe(0);
  });

  test.each(["game/hero.json", "game/Take.glb"])("writes nothing if %s is there with other contents", (mine) => {
    const { run, read, path } = project({ ...files, "Take.fbx": fbxText(), [mine]: "mine" });
    const line = "init art/body.glb Take.fbx --out game/hero.json";
    expect(run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(`^${mine}: error: .*--force`) });
    expect([read(mine), readdirSync(path("game")).length]).toEqual(["mine", 1]);
    expect([run(`${line} --force`).status, run(line).status]).toEqual([0, 0]);
  });

  test("says in one line that an unrigged model has no skeleton", async () => {
    const statue = new Document();
    statue.createScene().addChild(statue.createNode("statue"));
    const { run, path } = project({ ...files, "statue.glb": await new NodeIO().writeBinary(statue) });
    const { status, stderr } = run("init statue.glb art/moves --out hero.json");
    expect([status, existsSync(path("hero.json"))]).toEqual([1, false]);
    expect(stderr).toMatch(/^statue.glb: error: The model has no skeleton\.[^\n]*\n$/);
  });

  test.each([
    ["init gone.glb --out hero.json", 1, /^gone.glb: error: .*ENOENT/],
    ["init art/body.glb g.json --out hero.json", 1, /^g.json: error: This is no model/],
    ["init art/body.glb cut.glb --out hero.json", 1, /^cut.glb: error: /],
    ["init hero.glb --out hero.json --ground-legs", 1, /^hero.glb: error: No leg with a knee/],
    ["init art --out hero.json", 1, /^art: error: This is a folder/],
    ["init art/body.glb", 2, /--out/],
    ["init art/body.glb --out art/body.glb", 2, /JSON file/],
  ])("%s fails with status %i, and writes nothing", (line, status, message) => {
    const { run, path } = project({ ...files, "cut.glb": files["art/body.glb"].slice(0, 200) });
    expect(run(line)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
    expect(existsSync(path("hero.json"))).toBe(false);
  });
});

describe("add", () => {
  test("gives what init gives with all the files, but for the clip that plays", () => {
    const { run, read } = project(files);
    run(INIT);
    run("init art/body.glb art/moves --out game/all.json");
    expect(run("add game/hero.json art/moves/Run.glb")).toMatchObject({ status: 0, stderr: "" });
    expect(read("game/hero.json")).toBe(read("game/all.json"));
  });

  test("adds only the new animations of a file that was exported again", async () => {
    const { run, read, path } = project(files);
    run(INIT);
    const before = read("game/hero.json");
    expect([run("add game/hero.json art/moves/Walk.glb").status, read("game/hero.json")]).toEqual([0, before]);
    writeFileSync(path("art/moves/Walk.glb"), await mixamoFile({ mesh: false, clips: [walk, { name: "Wave" }] }));
    run("add game/hero.json art/moves/Walk.glb");
    expect(Object.keys(JSON.parse(read("game/hero.json")).clips)).toEqual(["Walk", "Wave"]);
  });

  test("keeps every line of a graph that was typed by hand", () => {
    const lines = [
      "// The hero.",
      "{",
      '\t"format": "animgraph", "version": 1,',
      '\t"character": "art/body.glb", "scale": 0.01, "facing": "-z", // in centimetres',
      '\t"root": { "type": "state-machine", "nodes": { "still": { "type": "bind-pose" } }, "entry": "still", },',
      "}",
      "",
    ];
    const { run, read } = project({ ...files, "hero.json": lines.join("\r\n") });
    expect(run("add hero.json art/moves").status).toBe(0);
    const text = read("hero.json");
    expect(text.split("\r\n")).toEqual(expect.arrayContaining(lines));
    expect(text).not.toMatch(/[^\r]\n|\n {2}/);
    expect(Object.keys(parseDocument(text).clips).sort()).toEqual(["Run", "Walk"]);
  });

  test.each([
    ["add gone.json art/moves", /^gone.json: error: .*ENOENT/],
    ["add g.json hero.glb", /This is the character/],
    ["add g.json art/body.glb", /no clips/],
    ["add nobody.json art/moves", /names no character/],
    ["add art/body.glb art/moves", /^art\/body.glb: error: /],
  ])("%s fails", (line, message) => {
    const nobody = '{ "format": "animgraph", "version": 1, "root": { "type": "blend-tree" } }';
    const result = project({ ...files, "nobody.json": nobody }).run(line);
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
  });
});

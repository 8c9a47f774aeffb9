import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { beforeEach, expect, test } from "vitest";
import { isLoading } from "../../state/page/loading.ts";
import { emptyDocument } from "../../state/project/document.ts";
import { openDocument } from "../../state/testing/open-document.ts";
import { currentCharacter, currentModel, currentProject } from "../../state/workspace.ts";
import { noticeStore } from "../../ui/notices.ts";
import { loadCharacterFiles } from "./load-files.ts";

const bytes = readFileSync("public/samples/mannequin.glb");
const drop = (name, content = bytes) => loadCharacterFiles([new File([content], name)]);
const open = (character) => openDocument({ ...emptyDocument(), character });
const shown = () => currentCharacter()?.fileName;
const named = () => currentModel().settings.character;
const notices = () => noticeStore.getState().notices.map(({ title, lines }) => [title, ...lines].join("\n"));

beforeEach(async () => {
  open("first.glb");
  await drop("first.glb");
  noticeStore.setState({ notices: [] });
});

test("a dropped model becomes the character, and undo brings the former one back", async () => {
  await drop("second.glb");
  expect([shown(), named()]).toEqual(["second.glb", "second.glb"]);
  currentProject().undo();
  expect([shown(), named()]).toEqual(["first.glb", "first.glb"]);
});

test("a graph that names no character plays on the one that was showing, also after undo", async () => {
  open(undefined);
  expect(shown()).toBe("first.glb");
  await drop("second.glb");
  currentProject().undo();
  expect([shown(), named()]).toEqual(["first.glb", undefined]);
});

test("a graph asks for its character, and keeps its path when that is dropped", async () => {
  open("models\\Héro.GLB");
  expect(currentProject().character.store.getState()).toEqual({ character: undefined, missingFile: "Héro.GLB" });
  expect(isLoading()).toBe(false);
  await drop("héro.glb".normalize("NFD"));
  expect([currentProject().character.store.getState().missingFile, named()]).toEqual([undefined, "models\\Héro.GLB"]);
  expect(shown()).toBe("héro.glb".normalize("NFD"));
});

test("a bad file is named, and replaces nothing even under the character's own name", async () => {
  const before = [currentCharacter(), currentModel()];
  await drop("first.glb", bytes.subarray(0, 5000));
  expect(notices()).toEqual([expect.stringMatching(/^Could not open first\.glb\n./)]);
  expect(currentCharacter()).toBe(before[0]);
  expect(currentModel()).toBe(before[1]);
});

test("a .gltf file asks for its buffer by name, and opens together with it", async () => {
  const io = new NodeIO();
  const { json, resources } = await io.writeJSON(await io.readBinary(bytes));
  json.buffers[0].uri = "data/my%20body.bin";
  const gltf = new File([JSON.stringify(json)], "split.gltf");

  await loadCharacterFiles([gltf]);
  expect(notices()).toEqual([expect.stringContaining("my body.bin. Drop the files together.")]);
  await loadCharacterFiles([new File([Object.values(resources)[0]], "My Body.bin"), gltf]);
  expect(shown()).toBe("split.gltf");
});

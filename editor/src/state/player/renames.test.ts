import { readFileSync } from "node:fs";
import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { renameClip } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { renameMask } from "@animgraph/pipeline/document/edits/masks.ts";
import { renameNode } from "@animgraph/pipeline/document/edits/nodes.ts";
import { addParameter, removeParameter, renameParameter } from "@animgraph/pipeline/document/edits/parameters.ts";
import { createTest } from "@animgraph/runtime/debug";
import { beforeEach, expect, test } from "vitest";
import { loadCharacterFiles } from "../../io/models/load-files.ts";
import { openDocument } from "../testing/open-document.ts";
import { currentModel, currentPlayer, currentProject, edit } from "../workspace.ts";

const nodes = {
  Idle: { type: "motion", attributes: { clips: [{ clip: "Idle" }] } },
  Action: { type: "slot", attributes: { clips: [{ clip: "Run" }] }, inputs: { pose: "Idle.pose" } },
  Out: { type: "final-output", inputs: { pose: "Action.pose" } },
};
const document = {
  format: "animgraph",
  version: 1,
  character: "hero.glb",
  parameters: { a: { type: "float" }, b: { type: "float" } },
  masks: { upper: { spine: 1 } },
  root: { type: "blend-tree", nodes },
};

await loadCharacterFiles([new File([readFileSync("public/samples/mannequin.glb")], "hero.glb")]);
beforeEach(() => openDocument(document));

function savedInputs() {
  const { run, compiled } = currentPlayer();
  return createTest(run.recording, compiled.graph, { graph: "hero.json", rename: run.rename }).inputs;
}

test("a Slot's call follows the names of its node, its clip and its mask", () => {
  const player = currentPlayer();
  expect(player.checked.getState().diagnostics).toEqual([]);
  player.step(2);
  player.run.instance.play("Action", "Run", { mask: "upper" });
  player.step(2);
  const [slot] = [...nodePaths(currentModel())].find(([, path]) => path === "Action");
  for (const change of [renameNode(slot, "Deed"), renameClip("Run", "Dash"), renameMask("upper", "top")]) edit(change);
  expect(savedInputs().at(-1)).toMatchObject({ frame: 3, calls: [{ slot: "Deed", clip: "Dash", mask: "top" }] });
  expect(player.replayInputs()).toEqual([]);
});

test("values stay with their parameters when names are swapped, reused, or deleted and brought back", () => {
  const player = currentPlayer();
  player.setParameter("a", 0.25);
  player.setParameter("b", 0.5);
  player.step(2);
  for (const [from, to] of ["ac", "ba", "cd"]) edit(renameParameter(from, to));
  edit(addParameter("b", "float"));
  edit(removeParameter("d"));
  currentProject().undo();
  expect(savedInputs()[0].set).toEqual({ d: 0.25, a: 0.5 });

  player.goToFrame(1);
  expect(["a", "d"].map((name) => player.source.getParameter(name))).toEqual([0.5, 0.25]);
  expect(player.source.getParameter("b")).toBeUndefined();
  player.run.rewind(1);
  expect(["a", "b", "d"].map((name) => player.run.getParameter(name))).toEqual([0.5, 0, 0.25]);
});

import { catalog, type Field, portsOf } from "@animgraph/runtime/authoring";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: false });

const header = { format: "animgraph", version: 1 };
const graph = {
  ...header,
  character: "mannequin.glb",
  parameters: { speed: { type: "float" } },
  root: {
    type: "blend-tree",
    nodes: { states: { type: "state-machine", nodes: {} }, output: { type: "final-output" } },
  },
};

async function type(page: Page, control: Locator, text: string | number, key = "Enter") {
  await control.first().fill(String(text));
  await page.keyboard.press(key);
}

async function chooseFirst(page: Page, opener: Locator) {
  await opener.first().click();
  await page
    .getByRole("option")
    .filter({ hasNotText: /^None$/ })
    .first()
    .click();
}

/** Changes a field through the controls in its row, and returns what the file should then hold. */
async function editField(page: Page, row: Locator, field: Field): Promise<unknown> {
  switch (field.kind) {
    case "number": {
      const value = [1, 2, 0.5, 5, 6].find(
        (each) => each !== field.default && each >= (field.min ?? 0) && each <= (field.max ?? 9),
      );
      await type(page, row.getByRole("spinbutton"), value!);
      return value;
    }
    case "vector":
      await type(page, row.getByRole("spinbutton"), 0.25);
      return field.default.with(0, 0.25);
    case "boolean":
      await row.getByRole("checkbox").press("Space");
      return !field.default;
    case "text":
      await type(page, row.getByRole("textbox"), "typed");
      return "typed";
    case "json":
      await type(page, row.getByRole("textbox"), "[7]", "Tab");
      return [7];
    case "choice": {
      const [value, label] = Object.entries(field.options).find(([id]) => id !== field.default)!;
      await row.getByRole("combobox").press("Enter");
      await page.getByRole("option", { name: label, exact: true }).press("Enter");
      return value;
    }
    case "either": {
      await row.getByRole("combobox").first().press("Enter");
      await page.getByRole("option", { name: field.options[0]!.label, exact: true }).press("Enter");
      return field.options[0]!.default;
    }
    case "mask":
      await row.getByRole("button", { name: /^Joints of/ }).press("Enter");
      await row.getByRole("checkbox", { name: "head", exact: true }).press("Space");
      return expect.objectContaining({ head: 1 });
    case "reference":
      if (field.to === "graph") {
        const chooser = page.waitForEvent("filechooser");
        await row.getByRole("button", { name: "Add a graph file" }).click();
        const buffer = Buffer.from(JSON.stringify({ ...header, root: { type: "state-machine", nodes: {} } }));
        await (await chooser).setFiles({ name: "other.animgraph.json", mimeType: "application/json", buffer });
        await expect(row.getByRole("combobox")).toHaveText("other.animgraph.json");
      } else await chooseFirst(page, row.getByRole("combobox"));
      return expect.stringMatching(/./);
    case "list": {
      const add = row.getByRole("button", { name: /^Add / });
      const columns = field.item.kind === "record" ? Object.values(field.item.fields) : [field.item];
      // A Motion Matching node starts with some takes.
      const count = await row.getByRole("button", { name: /^Remove / }).count();
      await (columns.some(({ kind }) => kind === "reference") ? chooseFirst(page, add) : add.press("Enter"));
      return Array.from({ length: count + 1 }, () => expect.anything());
    }
    case "record": {
      const [id, first] = Object.entries(field.fields)[0]!;
      return { [id]: await editField(page, row, first) };
    }
    default:
      throw new Error(`This test cannot edit a field of the kind "${field.kind}" yet.`);
  }
}

test("every node is placed from the palette, and every attribute is edited", async ({ page, editor }) => {
  test.slow();
  const user = new Gestures(page);
  await user.openFile("palette.animgraph.json", JSON.stringify(graph));
  await expect(user.node("states")).toBeVisible();
  await editor.ready();

  const placeable = [...catalog.values()].filter(({ isResult }) => !isResult);
  for (const inMachine of [false, true]) {
    if (inMachine) await user.title("states").dblclick();
    for (const node of placeable.filter(({ junction, showsInput }) => Boolean(junction ?? showsInput) === inMachine)) {
      await test.step(node.name, async () => {
        await user.palette.getByRole("searchbox").fill(node.name);
        await user.palette.getByLabel(node.name, { exact: true }).press("Enter");
        await expect(user.inspector.getByRole("textbox", { name: "Node name" })).toHaveValue(node.name);

        const attributes: Record<string, unknown> = {};
        const row = (...place: string[]) => user.inspector.locator(`[data-place='${JSON.stringify(place)}']`);
        for (const [id, field] of Object.entries(node.attributes)) {
          // An attribute that inputs stand in for is edited in their rows: of two, once the other has a value.
          const inputs = Object.entries(portsOf(node, attributes, {}).inputs);
          const rows = inputs.filter(([, port]) => port.attribute === id).map(([input]) => row("inputs", input));
          for (const each of rows.length > 0 ? rows : [row("attributes", id)])
            attributes[id] = await editField(page, each, field);
        }
        const { nodes } = (await editor.document()).root;
        const stored = (inMachine ? nodes!.states!.nodes : nodes)![node.name];
        expect({ type: stored?.type, attributes: stored?.attributes ?? {} }).toEqual({ type: node.type, attributes });
        const chosen = Object.entries(node.attributes).find(([id]) => node.subtitle === `{${id}}`);
        if (chosen?.[1].kind === "choice")
          await expect(user.node(node.name)).toContainText(chosen[1].options[attributes[chosen[0]] as string]!);
        // An empty canvas keeps the next node quick.
        await user.node(node.name).press("Delete");
      });
    }
  }
});

import { readFileSync } from "node:fs";
import { expect, SAMPLE_GRAPH, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: false });

const exact = true;
const sample = () => JSON.parse(readFileSync(SAMPLE_GRAPH, "utf8"));

test("Ctrl+K finds and runs a command, and other shortcuts wait while the user types", async ({ editor, page }) => {
  const user = new Gestures(page);
  const list = page.getByRole("dialog", { name: "Find a command" });
  const clock = page.getByRole("timer");
  const search = user.palette.getByRole("searchbox");
  await user.title("Gait").click();
  await search.pressSequentially("x.k?");
  await expect(search).toHaveValue("x.k?");
  await expect(clock).toHaveText("0.00 s");
  expect(await editor.document()).toEqual(sample());

  await page.keyboard.press("ControlOrMeta+k");
  await expect(list.getByRole("option", { name: /^Redo/ })).toHaveText(/Shift\+Z.*Y/);
  await expect(list.getByRole("option", { name: /^Redo/ })).toBeDisabled();
  await page.keyboard.type("frame step");
  await page.keyboard.press("Enter");
  await expect(clock).toHaveText("0.02 s");
  await expect(search).toBeFocused();

  await search.blur();
  await page.keyboard.press(",");
  await expect(clock).toHaveText("0.00 s");
  await page.keyboard.press("?");
  const sheet = page.getByRole("dialog", { name: "Keys and gestures" });
  await expect(sheet).toContainText(/Undo(Ctrl\+|⌘)Z/);
  await expect(sheet).toContainText("Break a wire");
});

test("a closed dialog keeps nothing in memory of what had the focus before it", async ({ editor, page }) => {
  for (const key of ["?", "ControlOrMeta+k"]) {
    // The page's own elements may also be held by React, for a while.
    const opener = await page.evaluateHandle(() => {
      const button = document.body.appendChild(document.createElement("button"));
      button.focus();
      return new WeakRef(button);
    });
    await page.keyboard.press(key);
    await page.getByRole("dialog").press("Escape");
    await expect.poll(() => opener.evaluate((held) => held.deref() === document.activeElement)).toBe(true);
    await opener.evaluate((held) => held.deref().remove());
    await new Gestures(page).title("Gait").click();
    await editor.ready();
    await page.requestGC();
    expect(await opener.evaluate((held) => held.deref() === undefined), key).toBe(true);
  }
});

test.describe(() => {
  test.use({ userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" });

  test("macOS uses Cmd", async ({ editor, page }) => {
    await editor.ready();
    await page.keyboard.press("Meta+k");
    await expect(page.getByRole("option", { name: /^Redo/ })).toContainText("⌘⇧Z");
  });
});

test("a problem leads to its field, even in a collapsed inspector, and its quick fix repairs it", async ({
  editor,
  page,
}) => {
  const user = new Gestures(page);
  const graph = sample();
  graph.root.nodes.Gait.attributes.clips[3].clip = "Runn";
  await user.openFile("flawed.animgraph.json", JSON.stringify(graph));
  await user.inspector.getByRole("button", { name: "Collapse panel" }).click();

  await user.problems.getByRole("button", { name: /Did you mean/ }).click();
  const field = user.inspector.getByRole("combobox", { name: "Clip 4" });
  await expect(field).toBeFocused();
  await expect(field).toBeInViewport({ ratio: 0.9 });
  await user.problems.getByRole("button", { name: "Use Run", exact }).click();
  expect(await editor.document()).toEqual(sample());
});

test("the log lists events as they are sent, keeps the newest 200, pauses and clears", async ({ editor, page }) => {
  const rows = page.getByRole("table", { name: "Events" }).locator("tbody tr");
  await page.getByRole("tab", { name: "Events" }).click();
  // The sample walks, with a left step at 0 s and a right one at 0.5333 s.
  await editor.step(6, 0.1);
  await expect(rows).toHaveText([/^0\.60 srightStep100%Walk/, /^0\.10 sleftStep100%Walk/]);
  await page.getByRole("button", { name: "Pause the log" }).click();
  await editor.step(20, 0.1);
  await expect(rows).toHaveCount(2);
  await page.getByRole("button", { name: "Pause the log" }).click();
  // The log reaches back as far as the recording, so it takes a run to fill it.
  await editor.setParameter("speed", 4);
  await editor.step(600, 0.2);
  await expect(rows).toHaveCount(200);
  await expect(rows.first()).toHaveText(/^122\./);
  await page.getByRole("button", { name: "Clear the log" }).click();
  await expect(page.getByText("Events appear here")).toBeVisible();
});

test.describe(() => {
  test.use({ firstVisit: true, colorScheme: "light" });

  test("the hint covers nothing, and the page remembers it, the theme and the panels", async ({ editor, page }) => {
    const user = new Gestures(page);
    const hint = page.getByRole("complementary", { name: "First steps" });
    const root = page.locator("html");
    await expect(root).toHaveAttribute("data-theme", "light");
    const strip = (await hint.boundingBox())!;
    for (const panel of [user.palette, user.canvas])
      expect((await panel.boundingBox())!.y).toBeGreaterThanOrEqual(strip.y + strip.height);

    await hint.getByRole("button").click();
    await user.menu("View", "Switch Dark and Light");
    const before = (await user.palette.boundingBox())!.width;
    await user.dragBy(page.getByRole("separator", { name: "Resize the left panels" }), 80, 0);
    await expect(page.locator(".react-flow__selection")).toHaveCount(0);
    await user.problems.getByRole("button", { name: "Collapse panel" }).click();
    await page.keyboard.press("]");
    await expect(user.inspector).toBeHidden();

    await editor.open();
    await expect(root).toHaveAttribute("data-theme", "dark");
    await expect(hint).toBeHidden();
    await expect(user.problems.getByText("No problems")).toBeHidden();
    await expect(user.inspector).toBeHidden();
    expect((await user.palette.boundingBox())!.width).toBeCloseTo(before + 80, -1);

    await user.menu("View", "Reset Panels");
    await expect(user.problems.getByText("No problems")).toBeInViewport();
    await expect(user.inspector).toBeVisible();
    expect((await user.palette.boundingBox())!.width).toBeCloseTo(before, -1);
  });
});

test.describe(() => {
  test.use({ expectedError: /planted fault/ });

  test("an exception takes down one panel, which can be brought back", async ({ editor, page }) => {
    const user = new Gestures(page);
    // Of all the panels, only the inspector writes this path.
    await page.evaluate(() => {
      const { stringify } = JSON;
      JSON.stringify = (...args: [unknown]) => {
        const text = stringify(...args);
        if (text === '["inputs","dest"]' && !document.body.dataset.fixed) throw new Error("planted fault");
        return text;
      };
    });
    await user.title("Smooth Speed").click();
    await expect(page.getByRole("alert")).toContainText("The inspector stopped working");
    await expect(user.node("Gait")).toBeVisible();
    expect(await editor.document()).toEqual(sample());

    await page.evaluate(() => (document.body.dataset.fixed = "yes"));
    await page.getByRole("button", { name: "Bring it back" }).click();
    await expect(user.inspector.getByRole("textbox", { name: "Node name" })).toHaveValue("Smooth Speed");
  });
});

test("markup in a node's name is shown as text", async ({ editor, page }) => {
  const user = new Gestures(page);
  const name = "<img src=x onerror=alert(1)>";
  const graph = sample();
  graph.root.nodes.Gait.attributes.colour = 1;
  await user.openFile("markup.animgraph.json", JSON.stringify(graph).replaceAll("Gait", name));
  await user.problems.getByRole("button").filter({ hasText: name }).click();
  await expect(user.title(name)).toHaveText(name);
  await expect(user.inspector.getByRole("textbox", { name: "Node name" })).toHaveValue(name);
  await page.getByRole("tab", { name: "Events" }).click();
  await editor.step(6, 0.1);
  await expect(page.getByRole("cell", { name }).first()).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("one key maximises the panel under the pointer or with the focus, and restores it", async ({ editor, page }) => {
  const user = new Gestures(page);
  await editor.ready();
  const whole = await page.getByRole("main").boundingBox();
  const graph = page.getByRole("region", { name: "Graph", exact });
  const panels = [user.palette, user.parameters, graph, user.problems, page.locator(".viewport"), user.inspector];
  const boxes = () => Promise.all(panels.map((panel) => panel.boundingBox()));
  const before = await boxes();
  for (const panel of panels) {
    await panel.hover();
    await page.keyboard.press("`");
    await expect.poll(() => panel.boundingBox()).toEqual(whole);
    await page.keyboard.press("`");
    await expect.poll(boxes).toEqual(before);
  }

  // The dividers that it covers must not take a drag.
  await page.locator(".viewport").getByRole("button", { name: "Maximise panel" }).click();
  await page.mouse.move(before[2]!.x, 300);
  await page.mouse.down();
  await page.mouse.move(before[2]!.x + 60, 300, { steps: 2 });
  await page.mouse.up();
  await page.getByRole("button", { name: "Restore panel" }).click();
  await expect.poll(boxes).toEqual(before);

  const run = async (command) => {
    await page.keyboard.press("ControlOrMeta+k");
    await user.search("Find a command", command);
  };
  await user.parameters.getByRole("button", { name: "Add parameter" }).focus();
  await run("maximise");
  await expect.poll(() => user.parameters.boundingBox()).toEqual(whole);
  await run("Show Problems");
  await expect.poll(boxes).toEqual(before);
});

test("a notice keeps clear of the tabs, and goes with its graph", async ({ editor, page }) => {
  const user = new Gestures(page);
  await editor.ready();
  const tab = page.getByRole("tab", { name: "Timeline" });
  await tab.click();
  await user.openFile("broken.animgraph.json", "{");
  const notice = page.getByRole("alert");
  await expect(notice).toContainText("Could not open broken.animgraph.json");
  const { y, height } = (await notice.boundingBox())!;
  expect(y + height).toBeLessThan((await tab.boundingBox())!.y);
  await user.menu("File", "New Graph");
  await expect(notice).toHaveCount(0);
});

test.describe(() => {
  test.use({ webgl: false });

  test("a collapsed palette comes back, by its button or Reset Panels, whatever height the page has since", async ({
    editor,
    page,
  }) => {
    await editor.ready();
    const user = new Gestures(page);
    const search = page.getByRole("searchbox", { name: "Search nodes" });
    const expands = [
      () => user.menu("View", "Reset Panels"),
      () => user.palette.getByRole("button", { name: "Expand panel" }).click(),
    ];
    for (const expand of expands) {
      for (const heights of [[688], [720], [753, 721], [689, 720]]) {
        await user.palette.getByRole("button", { name: "Collapse panel" }).click();
        for (const height of heights) {
          await page.setViewportSize({ width: 1280, height });
          await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        }
        await expect(search).not.toBeInViewport();
        await expand();
        await expect(search).toBeInViewport();
      }
    }
  });
});

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: false, firstVisit: true });

for (const colorScheme of ["dark", "light"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ editor, page }) => {
    await editor.ready();
    const found: string[] = [];
    async function scan(axe: AxeBuilder) {
      const { violations } = await axe
        .setLegacyMode()
        .options({ resultTypes: ["violations"] })
        .analyze();
      for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical"))
        found.push(...nodes.map(({ html }) => `${id}: ${html}`));
    }
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await new Gestures(page).title("Gait").click();
    await scan(new AxeBuilder({ page }));
    for (const keys of ["?", "ControlOrMeta+k", "ControlOrMeta+f", "Shift+A"]) {
      await page.keyboard.press(keys);
      await expect(page.getByRole("dialog")).toBeVisible();
      await scan(new AxeBuilder({ page }).include("[role=dialog]"));
      await page.keyboard.press("Escape");
      await expect(page.getByRole("dialog")).toBeHidden();
    }
    await page.getByRole("tab", { name: "Clip Sets" }).click();
    await page.getByRole("button", { name: "Add clip set" }).click();
    await scan(new AxeBuilder({ page }).include("#problems"));
    await page.getByRole("tab", { name: "Events" }).click();
    await page.getByRole("tab", { name: "Clips" }).click();
    await page.getByRole("tabpanel", { name: "Clips" }).getByText("Walk", { exact: true }).click();
    await page.getByRole("button", { name: "Add curve" }).click();
    await scan(new AxeBuilder({ page }).exclude(".react-flow"));
    await page.getByRole("menuitem", { name: "Edit" }).click();
    await scan(new AxeBuilder({ page }).include("[role=menu]"));
    expect(found).toEqual([]);
  });
}

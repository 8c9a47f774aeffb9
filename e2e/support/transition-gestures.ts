import type { Locator, Page } from "@playwright/test";

const exact = true;

/** What a user does in the inspector of a state or a transition. */
export class TransitionGestures {
  readonly page: Page;
  readonly inspector: Locator;
  /** The selected transition, in words. */
  readonly words: Locator;

  constructor(page: Page) {
    this.page = page;
    this.inspector = page.getByRole("region", { name: "Inspector", exact });
    this.words = this.inspector.getByRole("status", { name: "When it fires" });
  }

  /** Opens a picker or a list, and chooses from it. */
  async choose(opener: Locator, name: string) {
    await opener.click();
    await this.page.getByRole("option", { name, exact }).click();
  }

  /** From the selected state, or from any state while nothing is selected. It ends up selected. */
  addTransition(to: string) {
    return this.choose(this.inspector.getByRole("button", { name: "Add transition" }), to);
  }

  /** Selects one of the selected state's transitions by its target. */
  openTransition(to: string) {
    return this.inspector
      .getByRole("listitem")
      .filter({ has: this.page.getByText(to, { exact }) })
      .getByRole("button")
      .first()
      .click();
  }

  /** `subject` is a parameter or a kind such as "Time". `test` is as the list shows it: ">", "≤", "is false". */
  async addCondition(subject: string, test?: string, value?: number) {
    await this.choose(this.inspector.getByRole("button", { name: "Add condition" }), subject);
    const row = this.inspector.getByRole("group", { name: /^Condition \d+$/ }).last();
    if (test !== undefined) await this.choose(row.getByRole("combobox", { name: "Test" }), test);
    if (value !== undefined) await this.setNumber("Value", value, row);
    return row;
  }

  setDuration(seconds: number) {
    return this.setNumber("Duration", seconds);
  }

  setExitTime(part: number) {
    return this.setNumber("Exit Time", part);
  }

  async setNumber(name: string, value: number, within = this.inspector) {
    const field = within.getByRole("spinbutton", { name, exact });
    await field.fill(String(value));
    await field.press("Enter");
  }
}

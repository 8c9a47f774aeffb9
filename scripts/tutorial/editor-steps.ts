// The sections of docs/tutorial.md that take place in the editor, with the gestures that the page describes.
import { expect, type Page } from "@playwright/test";
import { MachineGestures } from "../../e2e/support/machine-gestures.ts";
import { TransitionGestures } from "../../e2e/support/transition-gestures.ts";

export class EditorSteps extends MachineGestures {
  readonly picture: (name: string) => Promise<void>;

  constructor(page: Page, picture: (name: string) => Promise<void>) {
    super(page);
    this.picture = picture;
  }

  async start() {
    await this.button("Hide the first steps").click();
    await this.menu("File", "New State Machine");
    await this.button("untitled.animgraph.json").click();
    await this.page.keyboard.type("player\n");
  }

  async footsteps() {
    for (const name of ["Walk", "Run"]) {
      await (await this.clip(name)).click();
      await this.button("Find contacts").click();
      await this.checkbox("Footstep events too").check();
      if (name === "Walk") await this.picture("footsteps");
      await this.button("Accept").click();
    }
  }

  async locomotion() {
    await this.tab("Parameters").click();
    await this.addParameter("Float", "speed");
    await this.setNumber(this.parameters, "Maximum", 4);
    await this.addParameter("Float", "aim");
    await this.addParameter("Trigger", "jump");
    await this.button("Settings of jump").click();

    await this.addNode("Sources", "Blend Tree", [0.22, 0.45]);
    await this.page.keyboard.press("F2");
    await this.page.keyboard.type("Ground\n");
    await this.node("Ground").dblclick();
    await this.addNode("Blending", "Blend Space 1D", [0.45, 0.3]);
    for (const name of ["Idle", "Walk", "Run"]) await this.drag(await this.clip(name), this.title("Blend Space 1D"));
    await this.button("Velocity axes").click();
    await this.tab("Parameters").click();
    await this.drag(this.button("speed"), this.pin("Blend Space 1D", "X", "input"));
    await this.wire(["Blend Space 1D", "Output Pose"], ["Final Output", "Input Pose"]);
    await this.choose(this.list("Sync Mode"), "Event track based");
    await this.problems.getByRole("button", { name: "Turn off its Synced", exact: true }).click();
    await this.setNumber(this.parameters, "speed", 2);
    await this.step(58);
    await this.inspector.getByRole("textbox", { name: "Node name" }).scrollIntoViewIfNeeded();
    await this.picture("locomotion");
  }

  async aimLayer() {
    const wire = await this.pointOnWire("Blend Space 1D.pose", "Final Output.pose");
    await this.drag(this.palette.getByRole("button", { name: "Blend Two", exact: true }), wire);
    await this.button("Arrange Nodes").click();
    await this.drag(await this.clip("AimCenter"), this.pin("Blend Two", "Pose 2", "input"));
    await this.tab("Parameters").click();
    await this.drag(this.button("aim"), this.pin("Blend Two", "Weight", "input"));
    await this.title("Blend Two").click();
    await this.choose(this.list("Rotation Space"), "Model");
    await this.button("Joints of Mask").click();
    await this.checkbox("spine").check();
    await this.setNumber(this.parameters, "aim", 1);
    await this.step(30);
    await this.picture("aim");
  }

  async jump() {
    const transition = new TransitionGestures(this.page);
    await this.button("Root").click();
    for (const [name, down] of [
      ["Jump", 0.22],
      ["Land", 0.68],
    ] as const) {
      await this.drag(await this.clip(name), await this.pointOnCanvas(0.72, down));
      await this.checkbox("Loop").uncheck();
    }
    await this.tab("Parameters").click();
    await this.makeTransition("Ground", "Jump");
    await transition.addCondition("jump");
    await transition.setDuration(0.1);
    await this.makeTransition("Jump", "Land");
    await transition.setDuration(0.1);
    await this.makeTransition("Land", "Ground");
    await expect(this.problems).toContainText("No problems");
    await this.selectTransition("Ground", "Jump");
    await this.fire();
    await this.step(21);
    await this.picture("jump");
  }

  async rootMotionAndDebugging() {
    await this.button("Move with root motion").click();
    await this.button("Restart").click();
    await this.tab("Timeline").click();
    await this.step(120);
    await this.fire();
    await this.step(30);
    await this.fire();
    await this.step(180);
    await this.button("Frame Selection or All").click();
    await this.button("Show the whole recording").click();
    const timeline = this.page.getByRole("slider", { name: "Recorded frame" });
    for (let leap = 0; leap < 6; leap++) await timeline.press("Shift+ArrowLeft");
    await this.selectTransition("Ground", "Jump");
    await expect(this.canvas).toContainText("jump expired");
    await this.picture("debugging");
  }

  async exportZip() {
    const downloading = this.page.waitForEvent("download");
    await this.menu("File", "Export Zip with Assets");
    return (await downloading).path();
  }

  private async clip(name: string) {
    await this.tab("Clips").click();
    await this.page.getByRole("searchbox", { name: "Search clips" }).fill(name);
    return this.page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name, exact: true });
  }

  private fire() {
    return this.parameters.getByRole("button", { name: "Fire" }).click();
  }

  private step(frames: number) {
    return this.page.evaluate((count) => window.animgraph?.step(count), frames);
  }

  private button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  private tab(name: string) {
    return this.page.getByRole("tab", { name, exact: true });
  }

  private checkbox(name: string) {
    return this.inspector.getByRole("checkbox", { name, exact: true });
  }

  private list(name: string) {
    return this.inspector.getByRole("combobox", { name, exact: true });
  }
}

import { addPanels } from "./panels.ts";
import type { Place } from "./scenery.ts";
import type { TypedInstance } from "./third-person.animgraph.d.ts";

const LEGEND = [
  [["W", "A", "S", "D"], "Move"],
  [["Shift"], "Run"],
  [["Space"], "Jump"],
  [["C"], "Crouch"],
  [["Q"], "Aim"],
  [["H"], "Take a hit"],
  [["←", "→"], "or drag to look"],
] as const;

/** The key legend, and what the graph is doing. */
export class Hud {
  readonly addReading = addPanels(LEGEND);
  private readonly state = this.addReading("State");
  private readonly speed = this.addReading("Speed");
  private readonly position = this.addReading("Position");
  private readonly footsteps = this.addReading("Footsteps");
  private metresPerSecond = 0;
  private stepCount = 0;

  /** Call it after each update. */
  note({ rootMotion: { t }, events }: TypedInstance, dt: number): void {
    if (dt > 0) this.metresPerSecond = Math.hypot(t[0], t[2]) / dt;
    for (const { name } of events) if (name === "leftStep" || name === "rightStep") this.stepCount++;
  }

  draw(hero: TypedInstance, { x, z }: Place): void {
    this.state.textContent = hero.states.join(" → ");
    this.speed.textContent = `${this.metresPerSecond.toFixed(1)} m/s`;
    this.position.textContent = `${x.toFixed(2)}, ${z.toFixed(2)}`;
    this.footsteps.textContent = String(this.stepCount);
  }
}

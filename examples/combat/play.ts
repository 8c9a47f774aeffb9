// Joins the duel to the page: keys in, and a camera and readings out.
import { FollowCamera, type View } from "../shared/follow-camera.ts";
import { Input } from "../shared/input.ts";
import { runLoop } from "../shared/loop.ts";
import { addPanels } from "../shared/panels.ts";
import type { Duel } from "./duel.ts";

const LEGEND = [
  [["W", "A", "S", "D"], "Run"],
  [["Shift"], "Walk"],
  [["J"], "Combo"],
  [["K"], "Hold to charge"],
  [["L"], "Lunge"],
  [["Space"], "Roll or vault"],
  [["F"], "Block"],
  [["G"], "Change grip"],
  [["H"], "Dummy swings"],
  [["1", "2"], "Save, load"],
  [["←", "→"], "or drag to look"],
] as const;

/** From the hero's sword side, so that it does not hide the dummy. */
const FIRST_YAW = 1.1;
/** The camera looks at a point between the fighters, at most so many metres from the hero. */
const LOOK_AHEAD = 1.5;
export const DUMMY_COLOUR = "#c98a5e";

/** Runs the game. `draw` shows it in an engine. */
export function play(duel: Duel, canvas: HTMLCanvasElement, draw: (view: View) => void): void {
  const { hero, dummy } = duel;
  const input = new Input(canvas, FIRST_YAW);
  const camera = new FollowCamera(1.2);
  const addReading = addPanels(LEGEND);
  const readings = [
    [addReading("State"), () => (hero.isCharging ? "Heavy cut" : hero.animation.states[0]?.replace("Moves/", ""))],
    [addReading("Dummy"), () => dummy.animation.states.find((path) => path.startsWith("Falls/"))?.split("/")[1]],
    [addReading("Grip"), () => (hero.isTwoHanded ? "Two hands" : "One hand")],
    [addReading("Distance"), () => `${hero.distanceTo(dummy).toFixed(2)} m`],
    [addReading("Damage dealt"), () => dummy.damageTaken],
    [addReading("Damage taken"), () => hero.damageTaken],
  ] as const;
  let saved = duel.save();

  function step(dt: number) {
    if (input.takePress("Digit1")) saved = duel.save();
    if (input.takePress("Digit2")) duel.load(saved);
    const { right, forward, yaw, pitch } = input.readMovement(dt);
    duel.step(
      {
        way: right || forward ? yaw - Math.atan2(right, forward) : undefined,
        walk: input.isHeld("ShiftLeft") || input.isHeld("ShiftRight"),
        block: input.isHeld("KeyF"),
        charge: input.takePress("KeyK") || input.isHeld("KeyK"),
        attack: input.takePress("KeyJ"),
        lunge: input.takePress("KeyL"),
        dodge: input.takePress("Space"),
        changeGrip: input.takePress("KeyG"),
        provoke: input.takePress("KeyH"),
      },
      dt,
    );
    const share = Math.min(0.5, LOOK_AHEAD / hero.distanceTo(dummy));
    const between = { x: hero.x + (dummy.x - hero.x) * share, z: hero.z + (dummy.z - hero.z) * share };
    camera.follow(between, { yaw, pitch }, dt);
  }

  runLoop(step, () => {
    draw(camera);
    for (const [element, read] of readings) element.textContent = String(read());
  });
}

import type { Graph, GroundQuery, Instance } from "@animgraph/runtime";
import type { Dice } from "../dice.ts";
import { checkPose, checkUpdate } from "../verdict.ts";
import { EXTREMES, randomNumber, randomValue } from "./numbers.ts";

const STEPS = [1 / 60, 1 / 60, 1 / 60, 1 / 144, 0.1, 0.37, 0];
const ODD_STEPS = EXTREMES.filter((step) => step >= 0);

/** Does to a character all that a game may, with legal arguments. `wildness` is the share of extreme ones. */
export class Game {
  private readonly dice: Dice;
  private readonly wildness: number;
  private readonly acts: ((hero: Instance) => void)[];

  constructor(dice: Dice, graph: Graph, wildness: number) {
    this.dice = dice;
    this.wildness = wildness;
    const { machines, slotNodes } = graph.program.registry;
    const parameters = [...graph.parameters];
    const states = [...graph.program.registry.probes.keys()].filter(
      (path) => path !== "" && machines.has(path.slice(0, Math.max(0, path.lastIndexOf("/")))),
    );
    const playable = [...slotNodes].filter(([, { clips }]) => clips.length > 0);
    const amount = () => Math.abs(randomNumber(dice, wildness));
    const vector = () => randomValue(dice, "vector3", wildness) as number[];
    const set = (hero: Instance) => {
      const [name, { type }] = dice.pick(parameters);
      hero.set(name, randomValue(dice, type, wildness));
    };
    const move = (hero: Instance) =>
      hero[dice.pick(["switchTo", "transitionTo", "crossFade"] as const)](dice.pick(states));
    const order = (hero: Instance) => {
      const [path, { clips }] = dice.pick(playable);
      if (dice.chance(0.3)) hero.stop(path, amount());
      else hero.play(path, dice.pick(clips), { fadeIn: amount(), fadeOut: amount(), speed: amount() || 1 });
    };
    const changeSet = (hero: Instance) =>
      hero.useClipSet(dice.pick([undefined, ...graph.clipSets]), { duration: amount() });
    const place = (hero: Instance) => hero.place(vector(), [...vector(), amount() || 1], amount() || 1);
    const changeGround = (hero: Instance) => {
      const [height, normal] = [randomNumber(dice, wildness), vector()];
      const level: GroundQuery = (ray) => {
        ray.point.set([ray.from[0]!, height, ray.from[2]!]);
        ray.normal.set(normal);
        return true;
      };
      hero.ground = dice.pick([undefined, level, level, () => false]);
    };
    this.acts = [
      ...Array.from({ length: parameters.length > 0 ? 16 : 0 }, () => set),
      ...(states.length > 0 ? [move] : []),
      ...(playable.length > 0 ? [order] : []),
      ...(graph.clipSets.length > 0 ? [changeSet, changeSet] : []),
      place,
      changeGround,
    ];
  }

  /** One update, which is checked, as is its pose if it gets one. */
  frame(hero: Instance): void {
    const { dice } = this;
    if (dice.chance(0.6)) dice.pick(this.acts)(hero);
    hero.update(dice.pick(dice.chance(this.wildness / 4) ? ODD_STEPS : STEPS));
    checkUpdate(hero);
    if (dice.chance(0.7)) checkPose(hero);
  }

  play(hero: Instance, frames: number): void {
    for (let frame = 0; frame < frames; frame++) this.frame(hero);
  }
}

/** Plays a new character of a graph for a moment, and disposes both. */
export function playBriefly(dice: Dice, graph: Graph): void {
  const hero = graph.createInstance();
  checkPose(hero);
  new Game(dice, graph, 0.1).play(hero, 12);
  hero.dispose();
  graph.dispose();
}

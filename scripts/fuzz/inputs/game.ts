import type { Graph, GroundQuery, Instance } from "@animgraph/runtime";
import { setExternalPose } from "@animgraph/runtime/controllers";
import { RAGDOLL_FEED } from "../../../runtime/src/graph/state/feeds.ts";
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
    const { machines, probes, slotNodes, world } = graph.program.registry;
    const parameters = [...graph.parameters];
    const states = [...probes.keys()].filter(
      (path) => path !== "" && machines.has(path.slice(0, Math.max(0, path.lastIndexOf("/")))),
    );
    const playable = [...slotNodes].filter(([, { clips }]) => clips.length > 0);
    const amount = () => Math.abs(randomNumber(dice, wildness));
    const vector = () => randomValue(dice, "vector3", wildness) as number[];
    const set = (hero: Instance) => {
      const [name, { type }] = dice.pick(parameters);
      hero.set(name, randomValue(dice, type, wildness));
    };
    const maybe = <Value>(value: Value) => (dice.chance(0.4) ? value : undefined);
    const move = (hero: Instance) =>
      dice.either<unknown>(
        () => hero.switchTo(dice.pick(states)),
        () => hero.transitionTo(dice.pick(states)),
        () => hero.crossFade(dice.pick(states), { duration: maybe(amount()), time: maybe(amount()) }),
      );
    const order = (hero: Instance) => {
      const [path] = dice.pick(playable);
      // A clip set's shorter clip may leave sections out.
      const { clips, masks, sections = [] } = hero.program.registry.slotNodes.get(path)!;
      const play = () => {
        const pace = { fadeIn: amount(), fadeOut: amount(), speed: amount() || 1, loop: dice.chance(0.3) };
        hero.play(path, dice.pick(clips), { ...pace, time: maybe(amount()), mask: maybe(dice.pick(masks)) });
      };
      const steer = [
        () => hero.jumpToSection(path, dice.pick(sections)),
        () => hero.linkSections(path, dice.pick(sections), maybe(dice.pick(sections))),
      ];
      dice.either<unknown>(play, play, () => hero.stop(path, amount()), ...(sections.length > 0 ? steer : []));
    };
    const external = [...world.feeds.keys()].filter((path) => path !== RAGDOLL_FEED);
    const feed = (hero: Instance) => {
      const pose = Array.from(hero.localPose(), (own) => (dice.chance(0.05) ? randomNumber(dice, wildness) : own));
      const morphs = Array.from(graph.rig.morphs, () => randomNumber(dice, wildness));
      setExternalPose(hero, dice.pick(external), dice.chance(0.8) ? pose : undefined, maybe(morphs));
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
      ...(playable.length > 0 ? [order, order] : []),
      ...(external.length > 0 ? [feed] : []),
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

import type { Instance, SavedKind, SavedState } from "@animgraph/runtime";
import type { Dice } from "../dice.ts";
import { mutateJson } from "../inputs/mutate.ts";
import { randomNumber } from "../inputs/numbers.ts";
import { checkPose, demand, isSame, refusal, type Target } from "../verdict.ts";
import { inGame } from "./in-game.ts";

/** Values of the right kinds that no play would lead to, so that it gets past every check. */
function forge(dice: Dice, hero: Instance, sound: SavedState): SavedState {
  const nodes = new Map(Object.entries(sound.nodes));
  const share = dice.pick([0.1, 0.5, 1]);
  const valueOf = (kind: SavedKind) =>
    typeof kind === "object"
      ? dice.pick([...kind, "gone"])
      : dice.chance(0.3)
        ? dice.below(2)
        : randomNumber(dice, 0.3);
  for (const [name, slots] of hero.graph.program.saved) {
    if (dice.chance(share))
      nodes.set(
        name,
        slots.map(([, kind]) => valueOf(kind)),
      );
  }
  return { ...sound, nodes: Object.fromEntries(nodes) };
}

/** A saved state is refused with nothing changed, or else the character plays on with finite poses. */
export const savedState: Target = (dice) =>
  inGame(dice, (hero, game) => {
    const sound = JSON.parse(JSON.stringify(hero.saveState())) as SavedState;
    game.play(hero, 5);
    const isDamaged = dice.chance(0.5);
    const given = isDamaged ? mutateJson(dice, sound) : dice.chance(0.2) ? sound : forge(dice, hero, sound);
    const before = hero.snapshot();
    try {
      hero.loadState(given as SavedState);
    } catch (error) {
      demand(isDamaged, "A saved state with values of the right kinds was refused.");
      demand(isSame(hero.snapshot(), before), "A saved state that was refused changed the character.");
      return refusal(error);
    }
    checkPose(hero);
    hero.loadState(hero.saveState());
    game.play(hero, 20);
    return "accepted";
  });

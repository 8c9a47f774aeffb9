import { writeSnapshot } from "../../../runtime/src/graph/instance/snapshot.ts";
import { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { mutateBytes, mutateNumbers } from "../inputs/mutate.ts";
import { checkPose, count, demand, isSame, refusal, type Target } from "../verdict.ts";
import { inGame } from "./in-game.ts";

/** Whatever is not exactly a snapshot of this graph is refused, and changes nothing. */
export const snapshot: Target = (dice) =>
  inGame(dice, (hero, game) => {
    const state = hero.live().slice();
    const saved = hero.snapshot();
    game.play(hero, 5);
    const unaligned = Buffer.concat([Buffer.of(0), saved]).subarray(1);
    const given = dice.either<unknown>(
      () => mutateBytes(dice, saved),
      () => mutateBytes(dice, saved),
      () => writeSnapshot(state.slice(1), hero.graph.program.fingerprint + dice.below(2)),
      () => writeSnapshot(state, hero.graph.program.fingerprint + 1),
      () => saved.slice(),
      () => dice.pick([undefined, null, "", [...saved], saved.buffer, state, unaligned]),
    );
    const isSound = given instanceof Uint8Array && isSame(given, saved);
    const before = hero.snapshot();
    try {
      hero.restore(given as Uint8Array);
    } catch (error) {
      demand(!isSound, "A sound snapshot was refused.");
      demand(isSame(hero.snapshot(), before), "A snapshot that was refused changed the character.");
      return refusal(error);
    }
    demand(isSound, "A damaged snapshot was accepted.");
    checkPose(hero);
    game.play(hero, 20);
    return "accepted";
  });

/**
 * Other numbers under a checksum that fits them. Only each node knows what its numbers may be, so `restore` cannot tell,
 * and that character may throw or turn NaN. It must not hang, and a sound snapshot must undo all the harm.
 */
export const forgedSnapshot: Target = (dice, tally) =>
  inGame(dice, (hero, game) => {
    const saved = hero.snapshot();
    const state = hero.live().slice();
    const seed = dice.below(1e9);
    const playFromSaved = () => {
      hero.restore(saved);
      hero.ground = undefined;
      new Game(new Dice(seed), hero.graph, 0).play(hero, 10);
      return Buffer.concat([hero.snapshot(), new Uint8Array(hero.modelMatrices().buffer)]);
    };
    const unharmed = playFromSaved();
    mutateNumbers(dice, state);
    hero.restore(writeSnapshot(state, hero.graph.program.fingerprint));
    try {
      checkPose(hero);
      game.play(hero, 20);
    } catch {
      count(tally, "spoilt until restored");
    }
    demand(isSame(playFromSaved(), unharmed), "A forged snapshot did harm that a sound one does not undo.");
    return "accepted";
  });

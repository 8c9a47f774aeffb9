// How the nodes that play clips name and place them.
import { orElse, type Rule, type Rules } from "../xml/read-fields.ts";
import { quote, type Tell } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";

/** By the first block of the evaluator's UUID. */
const EVALUATORS = new Map([
  ["00000000", "none"],
  ["17D8679E", "none"],
  ["9ADCE598", "move-speed"],
  ["5DB83BA6", "turn-speed"],
  ["BDA81A65", "travel-direction"],
  ["BDDFC2B4", "travel-slope"],
  ["ACE7DC67", "turn-angle"],
  ["6B02BB26", "travel-distance"],
  ["12034887", "left-right-velocity"],
  ["0E769A8C", "front-back-velocity"],
]);

const MANUAL = 1;
const SET_BY_HAND = [1, 8];

function withIds<Entry extends { clip: string }>(entries: readonly Entry[], tell: Tell): Entry[] {
  if (entries.some(({ clip }) => clip === "")) tell("A motion with no id was left out.");
  return entries.filter(({ clip }) => clip !== "");
}

/** O3DE's weights are running totals. Its oldest files list the ids alone. */
export const motionClips: Rule = (source, tell) => {
  const stored = source.list("motionIds");
  const isWeighted = (stored.at(-1)?.number("value2") ?? 0) > 0;
  const entries = stored.map((each, index) => {
    const weight = each.number("value2") - (stored[index - 1]?.number("value2") ?? 0);
    return {
      clip: each.get("value1")?.value ?? each.value,
      ...(isWeighted && { weight: Math.max(0, Number(weight.toFixed(6))) }),
    };
  });
  return withIds(entries, tell);
};

export const listedClips: Rule = (source, tell) =>
  withIds(
    source.texts("motionIds").map((clip) => ({ clip })),
    tell,
  );

interface Axis {
  /** What O3DE's fields for this axis end in. */
  readonly suffix: string;
  readonly position: string;
  readonly evaluator: string;
}

function evaluatorOf(source: StoredObject, { suffix }: Axis): string | undefined {
  const uuid = source.text(`evaluatorType${suffix}`);
  return uuid === "" ? "none" : EVALUATORS.get(uuid.replace("{", "").slice(0, 8).toUpperCase());
}

/** A position that O3DE would measure is left out, so that we measure it too. */
function spaceClips(source: StoredObject, axes: readonly Axis[], tell: Tell) {
  const isTyped = axes.map(
    (axis) => source.number(`calculationMethod${axis.suffix}`) === MANUAL || !evaluatorOf(source, axis),
  );
  const entries = source.list("motions").map((motion) => {
    const positions = axes.flatMap(({ position }, axis) => {
      const isSet = isTyped[axis] || (motion.number("typeFlags") & SET_BY_HAND[axis]!) !== 0;
      return isSet ? [[position, motion.numbers("coordinates")[axis] || 0] as const] : [];
    });
    return { clip: motion.text("motionId"), ...Object.fromEntries(positions) };
  });
  const isUnplaced = (axis: Axis) =>
    evaluatorOf(source, axis) === "none" && entries.every((entry) => !(axis.position in entry));
  if (entries.length > 1 && axes.every(isUnplaced))
    tell("It has no evaluator and no positions, so all its clips lie at 0, as they did in O3DE. Place them.");
  return withIds(entries, tell);
}

export function blendSpaceRules(...axes: Axis[]): Rules {
  const evaluators = axes.map((axis): [string, Rule] => [
    axis.evaluator,
    (source, tell) => {
      const evaluator = evaluatorOf(source, axis);
      const uuid = quote(source.text(`evaluatorType${axis.suffix}`));
      if (!evaluator) tell(`There is no evaluator ${uuid} here, so its clips keep their stored positions.`);
      return evaluator;
    },
  ]);
  return {
    ...Object.fromEntries(evaluators),
    clips: (source, tell) => spaceClips(source, axes, tell),
    syncMode: orElse("syncMode", "disabled"),
    syncLeaderMotion(source) {
      const leader = source.text("syncLeaderMotionId") || source.text("syncMasterMotionId");
      // O3DE keeps the name of a leader that was removed, and lets the first clip lead.
      return source.list("motions").some((motion) => motion.text("motionId") === leader) ? leader : undefined;
    },
  };
}

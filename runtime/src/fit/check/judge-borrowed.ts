// What is wrong with the clips that go through one entry of `skeletons`, judged all together.
import type { Clip } from "../../graph/clips/clip-library.ts";
import type { Rig } from "../../rig/rig.ts";
import { isNotForward, isOffTheFloor } from "./clip-kinds.ts";
import { type Figure, LYING, ON_THE_FLOOR } from "./figure.ts";
import { type BoneError, type BorrowedClip, measureBorrowed } from "./measure-borrowed.ts";

export type Fault = { readonly id: string } & (
  | { readonly kind: "lies" | "turned"; readonly degrees: number }
  | { readonly kind: "crossed" }
  | ({ readonly kind: "bone" } & BoneError)
  /** `height` is in legs. A `grounding` fault is the clip's own, and a `foot` fault comes from fitting it. */
  | { readonly kind: "foot" | "grounding"; readonly foot: number; readonly height: number }
);

export type Measured = BorrowedClip & { readonly id: string };

/** Angles are in degrees. */
const MOST_BONE_ERROR = 20;
const TURNED_AWAY = 65;

export function measureClips(character: Rig, figure: Figure, clips: readonly Clip[]): Measured[] {
  return clips.map(({ id, source }) => ({ id, ...measureBorrowed(character, figure, source, source.fit!) }));
}

function least<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => sizeOf(a) - sizeOf(b))[0];
}

/** A body that is the wrong way up has every other fault too, so only the first is told. */
function postureFault(clips: readonly Measured[]): Fault | undefined {
  const judged = clips.filter(({ id, tilt, sourceStands }) => !isOffTheFloor(id) && (tilt < LYING || !sourceStands));
  const straightest = least(judged, ({ tilt }) => tilt);
  if (!straightest) return undefined;
  if (straightest.tilt >= LYING) return { kind: "lies", id: straightest.id, degrees: straightest.tilt };
  const grounded = judged.filter(({ tilt }) => tilt < LYING);

  // A fighter or an archer stands side on, so the part that is turned least counts.
  const turns = grounded.filter(({ id, turns, roams }) => turns.length > 0 && !roams && !isNotForward(id));
  const turn = least(
    turns.map(({ id, turns }) => ({ id, degrees: Math.min(...turns.flat()) })),
    ({ degrees }) => degrees,
  );
  if (turn && turn.degrees > TURNED_AWAY) return { kind: "turned", ...turn };

  const feetOf = (foot: number) =>
    grounded.map(({ id, feet }) => ({ id, foot, height: feet[foot]!.own, source: feet[foot]!.source }));
  const byFoot = straightest.feet.map((_, foot) => feetOf(foot));
  const isOff = (height: number) => Math.abs(height) > ON_THE_FLOOR;
  const strays = byFoot.find((each) => each.every(({ height, source }) => isOff(height) && isOff(height - source)));
  if (strays) return { kind: "foot", ...least(strays, ({ height }) => Math.abs(height))! };
  const lower = grounded.map(
    (_, clip) =>
      least(
        byFoot.map((each) => each[clip]!),
        ({ height }) => height,
      )!,
  );
  const nearest = least(lower, ({ height }) => Math.abs(height))!;
  return isOff(nearest.height) ? { kind: "grounding", ...nearest } : undefined;
}

export function faultsOf(clips: readonly Measured[]): Fault[] {
  const crossed = clips.find((clip) => clip.crossed);
  if (crossed) return [{ kind: "crossed", id: crossed.id }];
  const bones = clips.flatMap(({ id, bones }) => bones.map((bone) => ({ id, ...bone })));
  // A wrong match shows in every clip.
  const isSteady = (bone: BoneError) =>
    bones.every(({ joint, degrees }) => joint !== bone.joint || degrees > MOST_BONE_ERROR);
  const worst = least(
    bones.filter((bone) => !bone.isMatched || isSteady(bone)),
    ({ degrees }) => -degrees,
  );
  const posture = postureFault(clips);
  return [
    ...(posture ? [posture] : []),
    ...(worst && worst.degrees > MOST_BONE_ERROR ? [{ kind: "bone" as const, ...worst }] : []),
  ];
}

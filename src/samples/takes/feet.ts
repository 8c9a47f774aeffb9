import { MathUtils, Vector3 } from "three";
import { curve } from "../motion/curves.ts";
import { type FootPlacement, plantedFoot } from "../motion/leg.ts";
import { type Side, sideSign, turn } from "../skeleton.ts";
import type { Plant } from "./footprints.ts";
import { type Path, running, seenFrom } from "./path.ts";
import { framesIn, valueAt } from "./signals.ts";

const { clamp, lerp, smoothstep } = MathUtils;

/** A foot as the body sees it. */
export interface Foot extends FootPlacement {
  readonly planted: boolean;
}

/** How far the foot is ahead of the body, along its own length. */
function ahead(path: Path, { place, yaw }: Plant, frame: number): number {
  return place
    .clone()
    .sub(valueAt(path, frame).position)
    .applyQuaternion(turn(0, -yaw, 0)).z;
}

/** The foot lands on its heel, lies flat, and leaves from its ball. A longer step rocks it further. */
function stancePitch(path: Path, plant: Plant, frame: number): number {
  const { land, lift } = plant;
  let pitch = 0;
  if (Number.isFinite(land)) {
    const run = running(valueAt(path, land).speed);
    const strike = clamp(ahead(path, plant, land) / 0.31, 0, 1) * lerp(20, 9, run);
    pitch -= strike * Math.max(0, 1 - (frame - land) / lerp(3.5, 2, run)) ** 1.5;
  }
  if (Number.isFinite(lift)) {
    const toeOff = clamp(-110 * ahead(path, plant, lift), 10, 57);
    const rising = Math.min(framesIn(0.36), 0.7 * (lift - land));
    pitch += toeOff * Math.max(0, 1 - (lift - frame) / rising) ** lerp(2.1, 1.6, running(valueAt(path, lift).speed));
  }
  return pitch;
}

function stanceFoot(path: Path, side: Side, plant: Plant, frame: number): Foot {
  const body = valueAt(path, frame);
  const { x, z } = seenFrom(body, plant.place);
  const toeOut = sideSign(side) * (plant.yaw - body.facing);
  return { ...plantedFoot(side, x, z, stancePitch(path, plant, frame), toeOut), planted: true };
}

/** The swing is shaped as the body sees it, so that it follows a curve and goes round the other leg in a turn. */
function swingFoot(path: Path, side: Side, from: Plant, to: Plant, frame: number): Foot {
  const frames = to.land - from.lift;
  const progress = (frame - from.lift) / frames;
  const [before, start] = [stanceFoot(path, side, from, from.lift - 1), stanceFoot(path, side, from, from.lift)];
  const [end, after] = [stanceFoot(path, side, to, to.land), stanceFoot(path, side, to, to.land + 1)];
  const speed = Math.min(valueAt(path, from.lift + frames / 2).speed, valueAt(path, from.lift).speed + 1);
  const run = running(speed);
  /** How high the heel is kicked up behind, from 0 for a walk to 1 for a full run. */
  const kick = run * clamp((speed - 1) / 3, 0, 1);

  const eased = smoothstep(progress ** lerp(1, 1.25, kick), 0, 1);
  // Each end keeps the velocity that it has on the floor, for a moment.
  const leaving = frames * progress * (1 - progress) ** 4;
  const arriving = -frames * (1 - progress) * progress ** lerp(4.5, 9, run);
  const carry = (read: (foot: Foot) => number) =>
    lerp(read(start), read(end), eased) + leaving * (read(start) - read(before)) + arriving * (read(after) - read(end));

  const arch = Math.sin(Math.PI * progress) ** 2;
  const x = carry(({ ankle }) => ankle.x);
  const inside = Math.max(0, 0.09 - sideSign(side) * x);
  const height = curve(
    [
      [0, start.ankle.y],
      [lerp(0.25, 0.4, run), lerp(start.ankle.y + 0.025 + 0.02 * Math.min(speed, 1.4), 0.51, kick)],
      [0.72, lerp(0.115 + 0.01 * Math.min(speed, 1.4), 0.25, kick)],
      [1, end.ankle.y],
    ],
    progress,
    frames * (start.ankle.y - before.ankle.y) * (1 + kick),
    -lerp(0.08, 0.4, run),
  );
  const pitch = curve(
    [
      [0, start.pitch],
      [lerp(0.16, 0.35, kick), lerp(1.12 * start.pitch, 95, kick)],
      [lerp(0.84, 0.9, kick), 0.8 * end.pitch],
      [1, end.pitch],
    ],
    progress,
    0.7 * frames * (start.pitch - before.pitch),
  );
  return {
    ankle: new Vector3(
      x + 0.7 * sideSign(side) * inside * arch,
      height,
      carry(({ ankle }) => ankle.z),
    ),
    pitch,
    toeOut: carry(({ toeOut }) => toeOut),
    toeBend: start.toeBend * (1 - smoothstep(progress, 0.1, 0.7)),
    planted: false,
  };
}

export function footAt(path: Path, side: Side, plants: readonly Plant[], frame: number): Foot {
  const index = plants.findLastIndex(({ land }) => land <= frame);
  const [plant, next] = [plants[index]!, plants[index + 1]];
  return next && frame > plant.lift ? swingFoot(path, side, plant, next, frame) : stanceFoot(path, side, plant, frame);
}

// A rig made for IK may hang its feet, or any other bone of a limb, from the root.
import { dot, minus, plus } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { type Chain, chainFrom, type Figure } from "./figure.ts";
import { lineage } from "./hierarchy.ts";
import { best, distance, mean, spanOf } from "./measure.ts";
import { forwardClips, trace } from "./trace.ts";

/** What a limb's loose ends are judged against. */
export interface Ground {
  readonly up: Vector3;
  /** The height of the figure's lowest joint. */
  readonly floor: number;
  /** The chains of all pairs. */
  readonly limbs: readonly Chain[];
}

/** A thigh, a shin, a foot and toes may all be loose. */
const MOST_PIECES = 3;
const MOST_CANDIDATES = 256;

/** The joints that deform and hang from a limb's ancestors, directly or through joints that do not. */
function looseJoints({ rig, children, deforms }: Figure, start: number): number[] {
  const above = lineage(rig, start);
  const line = new Set(above);
  const waiting = above.slice(0, -1).flatMap((joint) => children[joint]!.filter((child) => !line.has(child)));
  for (const joint of waiting) if (!deforms[joint]) waiting.push(...children[joint]!);
  return waiting.filter((joint) => deforms[joint]).slice(0, MOST_CANDIDATES);
}

/** Above 0 for a joint where a chain's last bone ends: at the end of its flesh, or an even step past a twist joint. */
function fitAtTip({ at, flesh }: Figure, chain: Chain, joint: number): number {
  const [before, last] = [at[chain.at(-2) ?? -1], at[chain.at(-1)!]!];
  const tip = flesh[chain.at(-1)!]?.tip;
  if (tip) return 0.4 - distance(at[joint]!, tip) / distance(last, tip);
  return before ? 1 - (20 * distance(at[joint]!, plus(last, minus(last, before)))) / distance(last, before) : 0;
}

/** Above 0 for a short piece that lies below a chain's last joint as a foot does below a knee. */
function fitAsFoot({ at, reach, labels }: Figure, chain: Chain, joint: number, up: Vector3): number {
  const knee = at[chain.at(-1)!]!;
  const shin = minus(at[joint]!, knee);
  const length = Math.hypot(...shin);
  const thighs = chain.slice(0, -1).map((hip) => distance(at[hip]!, knee));
  const steepness = -dot(shin, up) / length;
  const isRaised = dot(minus(at[chain[0]!]!, knee), up) < -0.2 * length;
  if (isRaised || !(steepness > 0.3 && reach[joint]! < 1.5 * length && length > 0.4 * thighs[0]!)) return 0;
  const imbalance = Math.min(...thighs.map((thigh) => Math.abs(Math.log(length / thigh))));
  return 0.3 + 0.6 * steepness - imbalance - 0.2 * Number(labels[joint]!.isHelper);
}

/** Whether no other limb that runs down comes nearer to a joint than this one's last joint does. */
function isNearest({ at }: Figure, limb: Chain, joint: number, { up, limbs }: Ground): boolean {
  const gap = distance(at[limb.at(-1)!]!, at[joint]!);
  const below = (from: number, to: number) => dot(minus(at[from]!, at[to]!), up);
  const runsDown = (chain: Chain) => below(chain[0]!, chain.at(-1)!) > 0 && below(chain[0]!, joint) > 0.2 * gap;
  const isNearer = (other: number) => distance(at[other]!, at[joint]!) < 0.8 * gap;
  return !limbs.some((chain) => chain[0] !== limb[0] && runsDown(chain) && chain.some(isNearer));
}

/** Whether two joints stay as far apart as the ends of a bone do, which a knee and its pole target do not. */
function keepsDistance({ rig }: Figure, joints: readonly [number, number]): boolean {
  const gaps = forwardClips(rig)
    .slice(0, 1)
    .flatMap((clip) => trace(rig, clip, joints).map(([a, b]) => distance(a!, b!)));
  return spanOf(gaps) <= 0.3 * mean(gaps);
}

function withLooseEnds(figure: Figure, limb: Chain, other: Chain, ground: Ground): Chain {
  const { at, rig, deforms, flesh, labels } = figure;
  const { up, floor } = ground;
  const sideways = minus(at[limb.at(-1)!]!, at[other.at(-1)!]!);
  const loose = looseJoints(figure, limb[0]!).filter((joint) => joint !== other[0]);
  let chain = limb;
  for (let piece = 0; piece < MOST_PIECES; piece++) {
    const hasEndMark =
      chain.length > 1 && (!deforms[chain.at(-1)!] || (!flesh[chain.at(-1)!] && labels[chain.at(-1)!]!.isEnd));
    const bones = hasEndMark ? chain.slice(0, -1) : chain;

    const fit = (joint: number) => {
      const { parent } = rig.joints[joint]!;
      const [gap, height] = [distance(at[joint]!, at[bones.at(-1)!]!), dot(at[joint]!, up) - floor];
      // A joint that is nearer to a parent in the body is where it belongs.
      const isInBody = deforms[parent] && dot(at[parent]!, up) - floor > 0.05 * figure.size;
      if (chain.includes(joint) || (isInBody && distance(at[joint]!, at[parent]!) < gap)) return 0;
      const isOnFloor = piece === 0 && height < Math.min(0.7 * gap, 0.25 * figure.size);
      const isOnSide = 2 * dot(minus(at[joint]!, at[other.at(-1)!]!), sideways) > dot(sideways, sideways);
      const asFoot = isOnFloor && isOnSide ? fitAsFoot(figure, bones, joint, up) : 0;
      const atTip = Math.max(0, fitAtTip(figure, bones, joint) || 0);
      if (!(asFoot > 0 && isNearest(figure, bones, joint, ground))) return atTip;

      return atTip + (flesh[joint] || keepsDistance(figure, [bones.at(-1)!, joint]) ? asFoot : 0);
    };
    // A foot has toes, which the IK target in the same place has not.
    const next = best(loose, (joint) => fit(joint) * (figure.children[joint]!.length > 0 ? 1.1 : 1));
    if (next === undefined || fit(next) === 0) break;
    chain = [...bones, ...chainFrom(figure, next)];
  }
  return chain;
}

/** A pair of limbs with the loose joints that continue them, if both have some. */
export function joinLooseEnds(figure: Figure, chains: readonly [Chain, Chain], ground: Ground) {
  const [one, other] = chains;
  const joined = [withLooseEnds(figure, one, other, ground), withLooseEnds(figure, other, one, ground)] as const;
  return joined[0] !== one && joined[1] !== other && joined[0].at(-1) !== joined[1].at(-1) ? joined : chains;
}

import { quote } from "../../../format/diagnostics.ts";
import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import { lastPreparedClip } from "../../../graph/compile/prepare-clip.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { FOOTSTEPS } from "./footsteps.ts";
import { type Glance, glanceAt } from "./glance.ts";
import type { Labels, Stretch } from "./playable.ts";

/** One of the node's clips that plays. */
export interface ListedTake extends Glance {
  /** Its place in the node's `clips`. */
  readonly listed: number;
  readonly player: ClipPlayer;
  /** For the names of its events and curves. */
  readonly mirrored: ClipPlayer | undefined;
  readonly labels: Labels;
  readonly hasFootsteps: boolean;
}

/** The range event that keeps a stretch of a take from playing. */
const EXCLUDE = "exclude";
const MOST_HOURS = 4;
/** Each tag keeps a few bytes for every frame. */
const MOST_TAGS_TIMES_HOURS = 400;

function readTake(node: NodeBuilder, player: ClipPlayer, listed: number, tags: readonly string[], mirrors: boolean) {
  const { events } = lastPreparedClip.get(node.world)!;
  const rangesOf = (name: string) =>
    events.flatMap(({ source, start, end }): Stretch[] =>
      source.name === name && end !== undefined ? [[start, end]] : [],
    );
  if (events.some(({ source: { name }, end }) => end === undefined && (name === EXCLUDE || tags.includes(name)))) {
    const message = `An event of ${quote(player.id)} that excludes or tags has no end, so it marks nothing. Give it an end.`;
    node.warn("invalid-value", ["clips", listed], message);
  }
  return {
    listed,
    player,
    mirrored: mirrors ? node.clip(player.id, ["clips", listed], { mirror: true }) : undefined,
    labels: { excluded: rangesOf(EXCLUDE), tagged: tags.map(rangesOf) },
    hasFootsteps: events.some(({ source }) => FOOTSTEPS.includes(source.name)),
  };
}

/** Leaves out, with a warning, a clip that is additive, listed twice or past the limit. */
export function listTakes(
  node: NodeBuilder,
  ids: readonly string[],
  tags: readonly string[],
  mirrors: boolean,
): ListedTake[] {
  const pose = node.scratchPose();
  const hours = Math.min(MOST_HOURS, MOST_TAGS_TIMES_HOURS / tags.length);
  let seconds = 0;
  return ids.flatMap((id, listed) => {
    const place = ["clips", listed, "clip"];
    const player = node.clip(id, place);
    // The review of pose kinds warns of an additive one.
    if (!player || player.delta) return [];
    if (ids.indexOf(id) < listed)
      node.warn("same-position", place, "This take is listed already. Remove one of the two.");
    else if (seconds + player.duration > 3600 * hours) {
      const limit = `${+hours.toFixed(2)} hours${hours < MOST_HOURS ? ` for ${tags.length} tags` : ""}`;
      const message = `With this take they last over the limit of ${limit}, so it is left out. Trim or remove some.`;
      node.warn("limit-exceeded", place, message);
    } else {
      seconds += player.duration;
      return { ...readTake(node, player, listed, tags, mirrors), ...glanceAt(node, player, pose) };
    }
    return [];
  });
}

import { setAttribute } from "@animgraph/pipeline/document/edits/nodes.ts";
import { asList, getKey } from "@animgraph/pipeline/document/json.ts";
import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { storedAttributes } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { addTakes } from "@animgraph/pipeline/matching/matching-edits.ts";
import type { DatabaseReadings, MatchFrame, TakeReadings } from "@animgraph/runtime/debug";
import { Plus, X } from "lucide-react";
import { memo, useCallback } from "react";
import { openClip } from "../../../state/opened.ts";
import type { Player } from "../../../state/player/player.ts";
import { currentTracks } from "../../../state/tracks.ts";
import { currentModel, edit } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";
import { onDeleteKey } from "../../../ui/focus.ts";
import { useReferenceChoices } from "../../../widgets/fields/reference-choices.ts";
import { Place } from "../../../widgets/forms/place.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import { playedStretches } from "./played-stretches.ts";
import { useSampled } from "./use-matching.ts";

const KINDS = {
  played: "Played",
  unplayed: "Not played",
  excluded: "Excluded",
  "other-tag": "Other tag",
  gesture: "Gesture",
} as const;

const storedTakes = (node: GraphNode | undefined) => asList(node && storedAttributes(node).clips);

interface TakeListProps {
  readonly node: GraphNode;
  readonly database: DatabaseReadings | undefined;
  readonly playing: MatchFrame | undefined;
}

/** The node's takes, each as a strip that shows what has played in the recording and what never can. */
export function TakeList({ node, database, playing }: TakeListProps) {
  const clips = storedTakes(node).map((item) => getKey(item, "clip"));
  const played = useSampled(
    useCallback(
      ({ compiled }: Player) => {
        const durations = new Map(database?.takes.map(({ clip, duration }) => [clip, duration]));
        const lane = database && currentTracks().tracks.matches.get(compiled.paths.get(node.id) ?? "");
        return playedStretches(lane, durations);
      },
      [node.id, database],
    ),
  );
  const readings = new Map(database?.takes.map((take) => [take.clip, take]));
  return (
    <Place at={["attributes", "clips"]}>
      <Section title="Takes" action={<AddTakes id={node.id} listed={clips} />}>
        {clips.length === 0 && <p className="hint">None yet. Drop motion capture on the page, and add it here.</p>}
        {clips.map((stored, index) => {
          const clip = typeof stored === "string" ? stored : "";
          return (
            <TakeRow
              key={index}
              id={node.id}
              {...{ index, clip }}
              take={readings.get(clip)}
              played={(played.get(clip) ?? []).map(([start, end]) => `M${start} 0H${end}V1H${start}Z`).join("")}
              time={playing?.clip === clip ? playing.time : undefined}
            />
          );
        })}
        {database && (
          <ul className="matching-key" aria-label="Key">
            {Object.entries(KINDS).map(([kind, label]) => (
              <li key={kind} data-kind={kind}>
                {label}
              </li>
            ))}
          </ul>
        )}
      </Section>
    </Place>
  );
}

function AddTakes({ id, listed }: { readonly id: NodeId; readonly listed: readonly unknown[] }) {
  const choices = useReferenceChoices("clip");
  const unlisted = () =>
    choices.map((group) => ({
      ...group,
      options: group.options.filter(({ value, hint }) => hint !== "additive" && !listed.includes(value)),
    }));
  const add = (clips: string[]) => edit(addTakes(id, clips));
  return (
    <Combobox searchLabel="Search clips" groups={unlisted} onChoose={(clip) => add([clip])} onChooseAll={add}>
      <Button variant="quiet" icon={Plus}>
        Add takes
      </Button>
    </Combobox>
  );
}

interface TakeRowProps {
  readonly id: NodeId;
  readonly index: number;
  readonly clip: string;
  readonly take: TakeReadings | undefined;
  /** As SVG path data, which spares the row a render while it stays the same. */
  readonly played: string;
  /** Where it plays now. */
  readonly time: number | undefined;
}

const TakeRow = memo(function TakeRow({ id, index, clip, take, played, time }: TakeRowProps) {
  const remove = () => edit(setAttribute(id, "clips", storedTakes(currentModel().nodes.get(id)).toSpliced(index, 1)));
  const share = (seconds: number) => seconds / (take?.duration || 1);
  return (
    <Place at={[index]}>
      <div className="matching-take" role="presentation" onKeyDown={onDeleteKey(remove)}>
        <button type="button" aria-label={`Open the timeline of ${clip}`} title={clip} onClick={() => openClip(clip)}>
          <bdi className="truncate">{clip || "No clip"}</bdi>
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" data-kind={take && "unplayed"} aria-hidden>
            {take?.unplayable.map(({ start, end, reason }) => (
              <rect key={start} x={share(start)} width={share(end - start)} height={1} data-kind={reason}>
                <title>{`${KINDS[reason]}, ${start.toFixed(1)} to ${end.toFixed(1)} s`}</title>
              </rect>
            ))}
            <path d={played} data-kind="played" />
            {time !== undefined && <line x1={share(time)} x2={share(time)} y2={1} />}
          </svg>
          <span className="matching-time">{take && `${take.duration.toFixed(take.duration < 10 ? 1 : 0)} s`}</span>
        </button>
        <IconButton icon={X} label={`Remove ${clip}`} onClick={remove} />
      </div>
    </Place>
  );
});

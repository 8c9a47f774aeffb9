import type { MatchCandidate, MatchFrame, MatchReadings, MatchSearch } from "@animgraph/runtime/debug";
import { FlipHorizontal2 } from "lucide-react";
import { type CSSProperties, useState } from "react";
import { Section } from "../../../widgets/forms/section.tsx";
import "../../../widgets/explanations/why.css";

const INKS = ["trigger", "vector2", "float", "int", "rotation", "pose", "string", "vector4", "bool"];
const inkOf = (feature: number) => ({ "--ink": `var(--port-${INKS[feature % INKS.length]})` }) as CSSProperties;

const figure = (cost: number) => cost.toFixed(cost < 10 ? 2 : cost < 100 ? 1 : 0);
const placeOf = ({ clip, time, mirrored }: MatchFrame) =>
  `${clip} at ${time.toFixed(2)} s${mirrored ? ", mirrored" : ""}`;

function candidatesOf({ chosen, jumped, carryingOn, runnersUp }: MatchSearch): [role: string, MatchCandidate][] {
  const left: [string, MatchCandidate][] = jumped && carryingOn ? [["Carry on", carryingOn]] : [];
  const others = runnersUp.map((each): [string, MatchCandidate] => ["Jump", each]);
  return [[jumped ? "Jumped" : "Carried on", chosen], ...left, ...others];
}

/** Names the feature in which the winner gains most on its rival. */
function verdictOf({ chosen, jumped, carryingOn, runnersUp }: MatchSearch): string {
  if (jumped && !carryingOn) return "There was no frame to carry on with, so it jumped to the cheapest.";
  const rival = jumped ? carryingOn : runnersUp[0];
  if (!rival) return "It carried on, since there is no other frame to jump to.";
  const gains = chosen.costs.map(({ name, cost }, at) => ({ name, gain: rival.costs[at]!.cost - cost }));
  const { name } = gains.reduce((best, each) => (each.gain > best.gain ? each : best));
  const margin = `${figure(Math.max(0, rival.cost - chosen.cost))} less`;
  const outcome = jumped ? `Jumping cost ${margin} than carrying on` : `Carrying on cost ${margin} than the best jump`;
  return `${outcome}. It saved most on the ${name} cost.`;
}

/** The latest search as of the frame on show. */
export function WhyThisFrame({ match }: { readonly match: MatchReadings | undefined }) {
  const search = match?.search;
  const age = search && <span className="why-frame">Searched {search.secondsAgo.toFixed(2)} s ago</span>;
  return (
    <Section title="Why this frame" action={age}>
      {match ? (
        <p className="spread-row matching-playing">
          <bdi className="truncate">{placeOf(match.playing)}</bdi>
          <span title="Play rate">{match.playRate.toFixed(2)}×</span>
        </p>
      ) : (
        <p className="hint">The node does not play in the frame on show.</p>
      )}
      {match?.problem && (
        <p className="why-sentence" data-tone="waiting">
          {match.problem}
        </p>
      )}
      {search && (
        <>
          <p className="why-sentence matching-verdict">{verdictOf(search)}</p>
          <Candidates candidates={candidatesOf(search)} />
        </>
      )}
    </Section>
  );
}

/** So many are listed whether or not carrying on lost, so that what lies below keeps its place. */
const MOST_CANDIDATES = 5;

function Candidates({ candidates }: { readonly candidates: readonly [string, MatchCandidate][] }) {
  const [picked, pick] = useState(1);
  const listed = candidates.slice(0, MOST_CANDIDATES);
  const compared = Math.min(picked, listed.length - 1);
  const [[, chosen], [role, rival]] = [listed[0]!, listed[compared]!];
  const dearest = Math.max(...listed.map(([, { cost }]) => cost), Number.MIN_VALUE);
  return (
    <>
      <ol className="matching-candidates" aria-label="Candidates">
        {listed.map(([label, candidate], index) => (
          <li key={index}>
            <button
              type="button"
              title={placeOf(candidate)}
              disabled={index === 0}
              aria-pressed={index > 0 ? index === compared : undefined}
              onClick={() => pick(index)}
            >
              <span>{label}</span>
              <bdi className="truncate">{candidate.clip}</bdi>
              <span className="matching-time">
                {candidate.mirrored && <FlipHorizontal2 size={10} aria-label="mirrored" />}
                {candidate.time.toFixed(1)}
              </span>
              <span className="matching-bar">
                {candidate.costs.map(({ name, cost }, feature) => (
                  <span key={name} style={{ ...inkOf(feature), width: `${(100 * cost) / dearest}%` }} />
                ))}
              </span>
              <span>{figure(candidate.cost)}</span>
            </button>
          </li>
        ))}
      </ol>
      <table className="matching-costs" aria-label="Cost by feature">
        <thead>
          <tr>
            <th scope="col">Cost</th>
            <th scope="col">Chosen</th>
            <th scope="col">{role}</th>
          </tr>
        </thead>
        <tbody>
          {chosen.costs.map(({ name, cost }, feature) => (
            <tr key={name} style={inkOf(feature)}>
              <th scope="row">{name}</th>
              <td>{figure(cost)}</td>
              <td>{figure(rival.costs[feature]!.cost)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

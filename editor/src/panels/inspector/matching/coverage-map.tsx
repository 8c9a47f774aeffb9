import { columnOf, type Coverage, coverageOf, TURN_COLUMNS, TURN_STEP } from "@animgraph/pipeline/matching/coverage.ts";
import type { DatabaseReadings, MatchReadings } from "@animgraph/runtime/debug";
import { memo, useMemo } from "react";
import { Section } from "../../../widgets/forms/section.tsx";

/** In the units of the view box. */
const [CELL_WIDTH, LEFT, TOP, HEIGHT, FOOT] = [22, 26, 6, 110, 16];
const WIDTH = TURN_COLUMNS * CELL_WIDTH;
/** A cell with so many seconds has plenty to choose from. */
const PLENTY = 30;
const TURN_LABELS = [
  [150, "150°/s left"],
  [0, "straight"],
  [-150, "150°/s right"],
] as const;

const xOf = (turnRate: number) => LEFT + columnOf(turnRate) * CELL_WIDTH;
const yOf = (speed: number, { speedStep, seconds }: Coverage) =>
  TOP + HEIGHT * Math.max(0, 1 - speed / speedStep / seconds.length);
const speedText = (speed: number) => String(Number(speed.toPrecision(3)));

interface CoverageMapProps {
  readonly database: DatabaseReadings;
  readonly match: MatchReadings | undefined;
}

/** Speed against turning. An empty cell is a move that no take has. */
export function CoverageMap({ database, match }: CoverageMapProps) {
  const coverage = useMemo(() => coverageOf(database), [database]);
  const wanted = match && `${match.wantedSpeed.toFixed(1)} m/s, ${Math.abs(match.wantedTurnRate).toFixed(0)}°/s`;
  return (
    <Section title="Coverage" action={wanted && <span className="why-frame matching-wanted">Wanted {wanted}</span>}>
      <svg
        className="matching-coverage"
        viewBox={`0 0 ${LEFT + WIDTH} ${TOP + HEIGHT + FOOT}`}
        aria-label="Seconds of the takes, by speed and turning"
      >
        <Cells coverage={coverage} />
        {match && <circle r={4.5} cx={xOf(match.wantedTurnRate)} cy={yOf(match.wantedSpeed, coverage)} />}
      </svg>
      <p className="hint">
        Speed in m/s, up to {database.topSpeed.toFixed(1)}. An empty cell is a move that no take has.
      </p>
    </Section>
  );
}

const Cells = memo(function Cells({ coverage }: { readonly coverage: Coverage }) {
  const { speedStep, seconds } = coverage;
  const height = HEIGHT / seconds.length;
  return (
    <>
      {seconds.map((cells, row) => (
        <g key={row}>
          {row % 2 === 0 && (
            <text x={LEFT - 5} y={yOf(row * speedStep, coverage) + 3} textAnchor="end">
              {speedText(row * speedStep)}
            </text>
          )}
          {cells.map((held, column) => (
            <rect
              key={column}
              x={LEFT + column * CELL_WIDTH}
              y={yOf((row + 1) * speedStep, coverage)}
              width={CELL_WIDTH - 1}
              height={height - 1}
              rx={1.5}
              data-empty={held === 0}
              fillOpacity={held === 0 ? 1 : 0.14 + 0.7 * Math.min(1, Math.log1p(held) / Math.log1p(PLENTY))}
            >
              <title>{`${held.toFixed(1)} s from ${speedText(row * speedStep)} m/s, near ${Math.abs(column - (TURN_COLUMNS - 1) / 2) * TURN_STEP}°/s`}</title>
            </rect>
          ))}
        </g>
      ))}
      {TURN_LABELS.map(([turnRate, label]) => (
        <text key={label} x={xOf(turnRate)} y={TOP + HEIGHT + FOOT - 3} textAnchor="middle">
          {label}
        </text>
      ))}
    </>
  );
});

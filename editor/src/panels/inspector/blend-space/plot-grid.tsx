import type { BlendSpacePlan } from "@animgraph/runtime/authoring";
import { placeOf, type Scale, styleAt } from "./scale.ts";

interface PlotGridProps {
  readonly scales: readonly Scale[];
  readonly plan: BlendSpacePlan | undefined;
}

/** What lies under the samples: ticks, and the triangles or the line within which clips mix. */
export function PlotGrid({ scales, plan }: PlotGridProps) {
  const places = plan?.samples.map(({ position }) => placeOf(scales, position).join()) ?? [];
  return (
    <>
      {scales.map(({ ticks }, axis) =>
        ticks.map((tick) => {
          const { left, top } = styleAt(scales, [tick, tick]);
          return (
            <span
              key={`${axis} ${tick}`}
              className="plot-tick"
              aria-hidden
              data-axis={axis}
              data-zero={tick === 0}
              style={axis === 0 ? { left } : { top }}
            >
              <span>{tick}</span>
            </span>
          );
        }),
      )}
      <svg className="plot-mesh" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        {plan?.triangles.map((corners) => (
          <polygon key={corners.join()} points={corners.map((corner) => places[corner]).join(" ")} />
        ))}
        {plan?.triangles.length === 0 && <polyline points={places.join(" ")} />}
      </svg>
    </>
  );
}

import { wireNewParameter } from "@animgraph/pipeline/document/edits/wiring/wire-parameter.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { newNodeId } from "@animgraph/pipeline/document/model.ts";
import { portsOfNode, storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { sourcesOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { Gauge, Magnet, Plus, RotateCcw } from "lucide-react";
import { useRef, useState } from "react";
import { clearPositions, evaluatorOf, measureByVelocity, type Sample } from "../../../state/blend-samples.ts";
import { editAndShowAdded } from "../../../state/canvas-view.ts";
import { edit, useEachFrame, useModel } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { drawReadings } from "../../../widgets/playback/draw-readings.ts";
import { type Driver, driverOf } from "./drivers.ts";
import { Plot } from "./plot.tsx";
import { type SpaceProps, useSpace } from "./use-space.ts";
import "./blend-space.css";

/** The plot of any node whose definition has `axes`, with its tools. */
export function BlendSpaceEditor({ node, axes }: SpaceProps) {
  const model = useModel();
  const { samples, plan } = useSpace({ node, axes });
  const [snaps, setSnaps] = useState(true);
  const [chosen, setChosen] = useState<number>();
  const element = useRef<HTMLElement>(null);
  useEachFrame((player) => drawReadings(element.current, player.inspect(node.id)));

  const drivers = axes.map(({ input }) => driverOf(model, { node: node.id, port: input }));
  const sample = chosen === undefined ? undefined : samples[chosen];
  const overridden = axes.filter((axis, index) => evaluatorOf(node, axis) && sample?.measured[index] === false);
  return (
    <section ref={element} className="blend-space" aria-label="Blend space">
      <header>
        <span
          className="blend-space-speed truncate"
          data-live="travelSpeed"
          title="How fast this mix really moves the character"
        />
        {axes.every(({ evaluator }) => evaluator) && (
          <>
            <Button
              variant="quiet"
              icon={Gauge}
              title="Places every clip by the velocity of its root motion, in place of typed positions."
              onClick={() => edit(measureByVelocity(node.id, axes))}
            >
              Velocity axes
            </Button>
            <IconButton
              icon={RotateCcw}
              label={`Return ${sample?.clip ?? "a clip"} to its measured position`}
              disabled={overridden.length === 0}
              onClick={() => edit(clearPositions(node.id, overridden, chosen))}
            />
          </>
        )}
        <IconButton icon={Magnet} label="Snap clips to the grid" pressed={snaps} onClick={() => setSnaps(!snaps)} />
      </header>
      <Plot {...{ node, axes, samples, plan, drivers, snaps, chosen }} onChoose={setChosen} />
      <footer>
        {axes.map(({ input }, axis) => (
          <AxisSource
            key={input}
            {...{ node, input, axis, samples }}
            label={portsOfNode(model, node).inputs[input]?.label ?? input}
            driver={drivers[axis]}
          />
        ))}
      </footer>
    </section>
  );
}

interface AxisSourceProps extends Pick<SpaceProps, "node"> {
  readonly input: string;
  readonly label: string;
  readonly axis: number;
  readonly samples: readonly Sample[];
  readonly driver: Driver | undefined;
}

/** Says what drives an axis, or offers a parameter that spans its samples. */
function AxisSource({ node, input, label, axis, samples, driver }: AxisSourceProps) {
  function addParameter() {
    const positions = samples.map(({ position }) => Number((position[axis] ?? 0).toFixed(2)));
    const [min, max] = [Math.floor(Math.min(0, ...positions)), Math.ceil(Math.max(1, ...positions))];
    editAndShowAdded(
      wireNewParameter({ node: node.id, port: input }, { default: driver?.read() ?? 0, min, max }, newNodeId()),
    );
  }

  if (sourcesOf(getKey(storedInputs(node), input)).length === 0) {
    return (
      <Button icon={Plus} onClick={addParameter}>
        Parameter for {label}
      </Button>
    );
  }
  return (
    <span className="axis-source">
      <b>{label}</b>
      <span className="truncate">{driver ? (driver.parameter ?? "constant") : "computed"}</span>
      <span data-live="input" data-key={input} data-type="float" />
    </span>
  );
}

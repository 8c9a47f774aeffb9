import type { Graph } from "../../graph/instance/instance.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import type { Rig } from "../../rig/rig.ts";
import type { EngineVector } from "../engine-world.ts";
import { type CrowdDriver, InstancedCrowd } from "./crowd.ts";
import type { CrowdOptions, EngineCrowd } from "./engine-crowd.ts";
import type { Point, Rgb } from "./placements.ts";
import { PoseSchedule } from "./pose-schedule.ts";

/**
 * Each engine's `createCrowd`.
 *
 * @param telltale A member that only the whole of a loader's result has.
 */
export function assembleCrowd<
  Names extends GraphNames,
  Model,
  Vector extends Point & EngineVector,
  Color extends Rgb,
  Mesh,
  Camera,
>(
  Driver: new (rig: Rig, model: Model, capacity: number) => CrowdDriver<Vector, Color, Mesh, Camera>,
  telltale: keyof Model,
  graph: Graph<Names>,
  model: Model,
  options: CrowdOptions,
): EngineCrowd<Names, Vector, Color, Mesh, Camera> {
  if (!(graph as Partial<Graph> | undefined)?.createInstance) {
    throw new TypeError("createCrowd takes a graph first. Pass what loadGraph or compile gave.");
  }
  if (!model?.[telltale]) {
    throw new TypeError("createCrowd needs all that the glTF loader resolved with. Pass (graph, model, { capacity }).");
  }
  const { capacity, detail } = { ...options };
  const schedule = new PoseSchedule(detail);
  return new InstancedCrowd(graph, schedule, new Driver(graph.rig, model, capacity));
}

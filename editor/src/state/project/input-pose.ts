import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { InputPose } from "@animgraph/pipeline/document/nodes/start-goals.ts";
import { wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { nodeMatrices } from "@animgraph/runtime/debug";
import type { Player } from "../player/player.ts";

/** The pose that enters a node in the graph's own run. The character's stands in for one that is not playing. */
export function inputPose({ run }: Player, node: NodeId): InputPose | undefined {
  const { model, rig, paths } = run.compiled;
  if (!rig) return undefined;
  const wires = wiringOf(model, model.nodes.get(node)?.parent ?? "").entering.get(node);
  const path = paths.get(wires?.find(({ to }) => to.port === "pose")?.from.node ?? "");
  const entering = path === undefined ? undefined : nodeMatrices(run.instance, path);
  return { rig, matrices: entering ?? run.instance.modelMatrices(), ...run.mover.placement };
}

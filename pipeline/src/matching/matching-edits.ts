import { bindSteering } from "../document/edits/bindings.ts";
import { readFromParameter } from "../document/edits/machine/state-inputs.ts";
import { setAttribute } from "../document/edits/nodes.ts";
import { addParameter } from "../document/edits/parameters.ts";
import { wireParameter } from "../document/edits/wiring/wire-parameter.ts";
import { asList, getKey } from "../document/json.ts";
import { bindingsOf } from "../document/layout/bindings.ts";
import { isMachine } from "../document/machine/transitions.ts";
import { applyEdits, type Edit, type NodeId } from "../document/model.ts";
import { freeName } from "../document/names.ts";
import { clipsOf, storedAttributes } from "../document/nodes/node-data.ts";
import { parameterNames, readParameter } from "../document/parameters.ts";

/** Adds those of the clips that the node does not list yet. */
export function addTakes(id: NodeId, clips: readonly string[]): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    const listed = new Set(node && clipsOf(node));
    const added = clips.filter((clip) => !listed.has(clip)).map((clip) => ({ clip }));
    if (!node || added.length === 0) return model;
    return setAttribute(id, "clips", [...asList(storedAttributes(node).clips), ...added])(model);
  };
}

/**
 * Feeds the node's Velocity from the Vector3 `velocity`, which is made if need be, and binds that unless it has keys.
 * `spareId` is for a new Parameters node.
 */
export function steerWithKeys(id: NodeId, speeds: Parameters<typeof bindSteering>[1], spareId: NodeId): Edit {
  return (model) => {
    const to = { node: id, port: "velocity" };
    const isReused = readParameter(to.port, getKey(model.settings.parameters, to.port)).type === "vector3";
    const name = isReused ? to.port : freeName(to.port, parameterNames(model));
    const parent = model.nodes.get(model.nodes.get(id)?.parent ?? "");
    return applyEdits(model, [
      addParameter(name, "vector3"),
      parent && !isMachine(parent) ? wireParameter(name, to, spareId) : readFromParameter(to, name),
      ...(bindingsOf(model, name).length > 0 ? [] : [bindSteering(name, speeds)]),
    ]);
  };
}

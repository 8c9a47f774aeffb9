import { animationOptions, durationOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { unlistedAnimations } from "@animgraph/pipeline/clips/clip-groups.ts";
import { asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import type { ReferenceField } from "@animgraph/runtime/authoring";
import { createContext, use } from "react";
import { useClipRigs, useDocument, useFiles, useModel, useSelection } from "../../state/workspace.ts";
import type { ComboboxGroup } from "../../ui/controls/combobox.tsx";
import { nodeChoices, type OfferedTypes, parameterChoices, stateChoices, transitionChoices } from "./graph-choices.ts";

export type ReferenceTarget = ReferenceField["to"];

/** Narrows the parameters or nodes that the pickers inside it offer. */
export const Offered = createContext<OfferedTypes>(undefined);

/** All that a reference may name. States, nodes and transitions are seen from the open container. */
export function useReferenceChoices(to: ReferenceTarget): ComboboxGroup[] {
  const types = use(Offered);
  const isInGraph = to === "parameter" || to === "state" || to === "node" || to === "transition";
  // Cards have pickers too, which must not render again at every edit.
  const model = useDocument((state) => (isInGraph ? state.model : undefined));
  const machine = useSelection((state) => state.container);
  const files = useFiles((state) => (to === "graph" ? state.files : undefined));
  const ofCharacter = useCharacterChoices(to);
  if (files) {
    const graphs = [...files.keys()].filter((path) => /\.json$/i.test(path));
    return [{ heading: "The project's graphs", options: graphs.map((value) => ({ value })) }];
  }
  if (!model) return ofCharacter;
  if (to === "parameter") return parameterChoices(model, types);
  if (to === "node") return nodeChoices(model, machine, types);
  return to === "state" ? stateChoices(model, machine) : transitionChoices(model, machine);
}

function useCharacterChoices(to: ReferenceTarget): ComboboxGroup[] {
  const { rig, files } = useClipRigs();
  const clips = asObject(useModel((model) => model.settings.clips));
  const skeletons = asObject(useModel((model) => model.settings.skeletons));
  if (to === "skeleton") return [{ heading: "Skeletons", options: Object.keys(skeletons).map((value) => ({ value })) }];
  if (to === "joint" || to === "morph") {
    const names = new Set((to === "joint" ? rig?.joints : rig?.morphs)?.map(({ name }) => name));
    return [{ heading: to === "joint" ? "Joints" : "Morph targets", options: [...names].map((value) => ({ value })) }];
  }
  const animations = animationOptions(rig && { ...rig, animations: unlistedAnimations({ clips }, rig) });
  const own = Object.entries(clips).map(([value, clip]) => {
    const duration = durationOf({ clips }, value, rig, files);
    const length = duration === undefined ? undefined : `${duration.toFixed(2)} s`;
    return { value, hint: getKey(clip, "additive") === undefined ? length : "additive" };
  });
  return [
    { heading: "This graph's clips", options: own },
    { heading: "The character's animations", options: animations },
  ];
}

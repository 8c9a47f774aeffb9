import type { ReferenceField } from "@animgraph/runtime/authoring";
import { useStore } from "zustand";
import { characterStore } from "../character/store.ts";
import { asObject, getKey } from "../document/json.ts";
import { documentStore } from "../document/store.ts";
import type { ComboboxGroup } from "../ui/combobox.tsx";

/** An `animation` is one of the character's own, never an entry of the document's `clips`. */
export type ReferenceTarget = ReferenceField["to"] | "animation";

/** All that a reference may name. */
export function useReferenceChoices(to: ReferenceTarget): ComboboxGroup[] {
  const rig = useStore(characterStore, (state) => state.character?.rig);
  const clips = asObject(useStore(documentStore, (state) => state.model.settings.clips));
  if (to === "joint" || to === "morph") {
    const names = new Set((to === "joint" ? rig?.joints : rig?.morphs)?.map(({ name }) => name));
    return [{ heading: to === "joint" ? "Joints" : "Morph targets", options: [...names].map((value) => ({ value })) }];
  }
  const animations = (rig?.animations ?? []).map(({ name, duration }) => ({
    value: name,
    hint: `${duration.toFixed(2)} s`,
  }));
  if (to === "animation") return [{ heading: "The character's animations", options: animations }];
  const own = Object.entries(clips).map(([value, clip]) => {
    const animation = animations.find((each) => each.value === (getKey(clip, "animation") ?? value));
    const length = getKey(clip, "file") === undefined ? animation?.hint : undefined;
    return { value, hint: getKey(clip, "additive") === undefined ? length : "additive" };
  });
  return [
    { heading: "This graph's clips", options: own },
    { heading: "The character's animations", options: animations.filter(({ value }) => !Object.hasOwn(clips, value)) },
  ];
}

import { Table2 } from "lucide-react";
import { useStore } from "zustand";
import { getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { documentStore } from "../../document/store.ts";
import { Section } from "../../inspector/section.tsx";
import { Button } from "../../ui/controls/button.tsx";
import { Property } from "../../ui/controls/property.tsx";
import { skeletonNames, storedMatch } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { showSkeleton } from "./store.ts";
import { useSource } from "./use-source.ts";

/** The other skeletons that the graph's clips were made for. */
export function SkeletonList() {
  const settings = useStore(documentStore, ({ model }) => model.settings);
  const names = skeletonNames(settings);
  if (names.length === 0) return null;
  return (
    <Section title="Skeletons of clips">
      {names.map((name) => (
        <SkeletonRow key={name} settings={settings} name={name} />
      ))}
    </Section>
  );
}

function SkeletonRow({ settings, name }: { readonly settings: JsonObject; readonly name: string }) {
  const { character, source } = useSource(settings, name);
  const match = character && source && storedMatch(getKey(settings.skeletons, name), character, source);
  return (
    <Property label={name} help="Clips made for this skeleton reach the character through a table of joints.">
      <Button icon={Table2} onClick={() => showSkeleton(name)}>
        {match ? `${match.size} of ${character.joints.length} joints match` : "Joint matches"}
      </Button>
    </Property>
  );
}

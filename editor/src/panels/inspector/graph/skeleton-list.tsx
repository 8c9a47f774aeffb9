import { skeletonNames, storedMatch } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { Table2 } from "lucide-react";
import { showSkeleton } from "../../../state/opened.ts";
import { useSkeletonRigs } from "../../../state/skeleton-rigs.ts";
import { useModel } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { Section } from "../../../widgets/forms/section.tsx";

/** The other skeletons that the graph's clips were made for. */
export function SkeletonList() {
  const settings = useModel(({ settings }) => settings);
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
  const { character, source } = useSkeletonRigs(settings, name);
  const match = character && source && storedMatch(getKey(settings.skeletons, name), character, source);
  return (
    <Property label={name} help="Clips made for this skeleton reach the character through a table of joints.">
      <Button icon={Table2} onClick={() => showSkeleton(name)}>
        {match ? `${match.size} of ${character.joints.length} joints match` : "Joint matches"}
      </Button>
    </Property>
  );
}

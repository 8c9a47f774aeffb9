import { AddClip } from "../../../widgets/clips/add-clip.tsx";
import { Section } from "../../../widgets/forms/section.tsx";

/** Leads from the graph's settings to those of its clips. */
export function ClipSettings() {
  return (
    <Section title="Clips" action={<AddClip>Add clip</AddClip>}>
      <p className="hint">
        Choose a clip in the Clips tab to give it events, markers and root motion, or make it additive.
      </p>
    </Section>
  );
}

import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { lockFeet } from "@animgraph/pipeline/quick-fixes/joint-fixes.ts";
import { catalog, documentFields } from "@animgraph/runtime/authoring";
import { currentProject, edit } from "../../../state/workspace.ts";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Section } from "../../../widgets/forms/section.tsx";

const { label, help } = documentFields.footLock;
const { attributes } = catalog.get("foot-lock")!;

function turn(isOn: boolean) {
  edit(isOn ? lockFeet(currentProject().character.rig) : setSetting("footLock", undefined));
}

export function FootLockSettings({ stored }: { readonly stored: unknown }) {
  return (
    <Section title={label}>
      <Property label="Lock Feet" help={help}>
        <Checkbox label="Lock Feet" checked={stored !== undefined} onChange={turn} />
      </Property>
      {stored !== undefined && (
        <RecordRows
          fields={attributes}
          value={stored}
          // Clearing its last joint leaves it on.
          onChange={(next, gesture) => edit(setSetting("footLock", next ?? {}), gesture)}
        />
      )}
    </Section>
  );
}

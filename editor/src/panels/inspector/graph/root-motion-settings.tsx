import { withSettings } from "@animgraph/pipeline/document/edits/settings.ts";
import { getKey, withInnerKey } from "@animgraph/pipeline/document/json.ts";
import { documentFields } from "@animgraph/runtime/authoring";
import { useId } from "react";
import { edit } from "../../../state/workspace.ts";
import { Checkbox } from "../../../ui/controls/checkbox.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import "./root-motion-settings.css";

const { fields, help } = documentFields.rootMotion;
const AXES = { x: "X", y: "Y", z: "Z", yaw: "Turn" };

function set(key: string, value: unknown) {
  edit((model) => withSettings(model, withInnerKey(model.settings, "rootMotion", key, value)));
}

export function RootMotionSettings({ stored }: { readonly stored: unknown }) {
  const id = useId();
  const joint = getKey(stored, "joint");
  return (
    <Section title="Root motion">
      <Property label="Joint" help={help}>
        <ReferenceSelect
          label="Root motion joint"
          to="joint"
          value={typeof joint === "string" ? joint : ""}
          optional
          onChange={(name) => set("joint", name || undefined)}
        />
      </Property>
      {stored !== undefined && (
        <Property
          label="Axes"
          help="The parts of the joint's movement that count as root motion. The rest stays in the pose."
        >
          {Object.entries(AXES).map(([axis, label]) => (
            <label key={axis} htmlFor={id + axis} className="root-motion-axis" title={fields[axis]?.help}>
              <Checkbox
                id={id + axis}
                label={`Extract ${label}`}
                checked={(getKey(stored, axis) ?? fields[axis]?.default) === true}
                onChange={(on) => set(axis, on === fields[axis]?.default ? undefined : on)}
              />
              {label}
            </label>
          ))}
        </Property>
      )}
    </Section>
  );
}

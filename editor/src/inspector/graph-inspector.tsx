import { documentFields } from "@animgraph/runtime/authoring";
import { useStore } from "zustand";
import { characterStore } from "../character/store.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { setSetting, withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, withInnerKey } from "../document/json.ts";
import { ROOT_ID } from "../document/model.ts";
import { documentStore, edit } from "../document/store.ts";
import { ReferenceSelect } from "../fields/reference-select.tsx";
import { problemStore } from "../problems/store.ts";
import { Property } from "../ui/property.tsx";
import { ClipSettings } from "./clip-settings.tsx";
import { RecordRows } from "./field-editor.tsx";
import { ProblemCallouts, Section } from "./section.tsx";
import { UnknownKeys, unknownKeys } from "./unknown-keys.tsx";

const corrections = { scale: documentFields.scale, facing: documentFields.facing };

function setRootJoint(joint: string) {
  edit((model) => withSettings(model, withInnerKey(model.settings, "rootMotion", "joint", joint || undefined)));
}

/** The document's own settings, shown while nothing is selected. */
export function GraphInspector() {
  const settings = useStore(documentStore, ({ model }) => model.settings);
  const problems = useStore(problemStore, ({ within }) => within.get(ROOT_ID));
  const character = useStore(characterStore, (state) => state.character?.fileName ?? state.missingFile);
  const joint = getKey(settings.rootMotion, "joint");
  return (
    <>
      <ProblemCallouts problems={problems?.filter(({ node }) => node === ROOT_ID) ?? []} />
      <Section title="Character">
        <Property label="File" help="Drop a .glb anywhere on the page to use your own character and its clips.">
          <span className="input-source">
            <span className="truncate">{character ?? "None"}</span>
          </span>
          <CommandButton id="openCharacter" />
        </Property>
        <Property label="Root motion joint" help={documentFields.rootMotion.help}>
          <ReferenceSelect
            label="Root motion joint"
            to="joint"
            value={typeof joint === "string" ? joint : ""}
            optional
            onChange={setRootJoint}
          />
        </Property>
        <RecordRows
          fields={corrections}
          value={settings}
          onChange={(next, gesture) => edit((model) => withSettings(model, asObject(next)), gesture)}
        />
      </Section>
      <ClipSettings />
      <UnknownKeys keys={unknownKeys(settings, documentFields, (key) => edit(setSetting(key, undefined)))} />
    </>
  );
}

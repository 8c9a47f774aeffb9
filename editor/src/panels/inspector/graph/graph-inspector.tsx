import { withVelocitiesFollowing } from "@animgraph/pipeline/document/edits/clips/velocities.ts";
import { setSetting, withSettings } from "@animgraph/pipeline/document/edits/settings.ts";
import { asObject, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { type Edit, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { documentFields } from "@animgraph/runtime/authoring";
import { openRagdoll } from "../../../state/ragdoll-editing.ts";
import { edit, useCharacter, useModel, useProblems } from "../../../state/workspace.ts";
import { Property } from "../../../ui/controls/property.tsx";
import { AddClip } from "../../../widgets/clips/add-clip.tsx";
import { CommandButton } from "../../../widgets/commands/command-controls.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import { ProblemCallouts, Section } from "../../../widgets/forms/section.tsx";
import { unknownKeys, UnknownKeys } from "../../../widgets/forms/unknown-keys.tsx";
import { RagdollSection } from "../ragdoll/ragdoll-section.tsx";
import { FootLockSettings } from "./foot-lock-settings.tsx";
import { MirrorSettings } from "./mirror-settings.tsx";
import { RootMotionSettings } from "./root-motion-settings.tsx";
import { SkeletonList } from "./skeleton-list.tsx";

const corrections = { scale: documentFields.scale, up: documentFields.up, facing: documentFields.facing };

function correctCharacter(next: JsonObject): Edit {
  return withVelocitiesFollowing((model) => withSettings(model, next));
}

/** Shown while nothing is selected in a blend tree. */
export function GraphInspector() {
  const problems = useProblems(({ within }) => within.get(ROOT_ID));
  return (
    <>
      <ProblemCallouts problems={problems?.filter(({ node }) => node === ROOT_ID) ?? []} />
      <GraphSettings />
    </>
  );
}

/** The document's own settings. */
export function GraphSettings() {
  const settings = useModel(({ settings }) => settings);
  const character = useCharacter((state) => state.character?.fileName ?? state.missingFile);
  return (
    <>
      <Section title="Character">
        <Property
          label="File"
          help="Drop a model anywhere on the page to change the character. The graph carries over."
        >
          <span className="input-source">
            <span className="truncate">{character ?? "None"}</span>
          </span>
          <CommandButton id="openCharacter" />
        </Property>
        <RecordRows
          fields={corrections}
          value={settings}
          onChange={(next, gesture) => edit(correctCharacter(asObject(next)), gesture)}
        />
      </Section>
      <Place at={["rootMotion"]}>
        <RootMotionSettings stored={settings.rootMotion} />
      </Place>
      <Place at={["footLock"]}>
        <FootLockSettings stored={settings.footLock} />
      </Place>
      <Place at={["ragdoll"]}>
        <RagdollSection onFit={openRagdoll} />
      </Place>
      <Place at={["skeletons"]}>
        <SkeletonList />
      </Place>
      <Section title="Clips" action={<AddClip>Add clip</AddClip>}>
        <p className="hint">
          Choose a clip in the Clips tab to give it events, markers, curves and root motion, or make it additive.
        </p>
      </Section>
      <Place at={["mirror"]}>
        <MirrorSettings />
      </Place>
      <UnknownKeys keys={unknownKeys(settings, documentFields, [], (key) => edit(setSetting(key, undefined)))} />
    </>
  );
}

import { animationOf, fileOf, lengthOf, sourceRigOf, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { type Contact, findFootwork } from "@animgraph/pipeline/clips/feet/contacts.ts";
import { feetOf, type Foot } from "@animgraph/pipeline/clips/feet/feet.ts";
import { traceFeet } from "@animgraph/pipeline/clips/feet/foot-paths.ts";
import { inPlaceVelocity } from "@animgraph/pipeline/clips/feet/in-place-velocity.ts";
import { setClipKey, updateClip } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { field } from "@animgraph/runtime";
import { documentFields } from "@animgraph/runtime/authoring";
import { Footprints, Ruler, X } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { closeClip, openedStore, useOpened } from "../../../state/opened.ts";
import { edit, useClipRigs, useModel, useProblems } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { Panel } from "../../../ui/layout/panel.tsx";
import { notify } from "../../../ui/notices.ts";
import { ReferenceSelect } from "../../../widgets/fields/reference-select.tsx";
import { RecordRows } from "../../../widgets/forms/field-editor.tsx";
import { ProblemCallouts, Section } from "../../../widgets/forms/section.tsx";
import { useCloseOnCanvas } from "../../../widgets/forms/use-close-on-canvas.ts";
import { ClipSource } from "./clip-source.tsx";
import { ClipTimeline } from "./clip-timeline.tsx";
import { ClipTrim, CloseLoop } from "./clip-trim.tsx";
import { FootList } from "./foot-list.tsx";
import { useClipPreview } from "./timeline/use-clip-preview.ts";
import "./clip-editor.css";

function clipFields(...ids: string[]) {
  return Object.fromEntries(Object.entries(documentFields.clips.item.fields).filter(([id]) => ids.includes(id)));
}

// The unit is in the label, because three numbers leave it no room.
const velocityField = field.vector(
  "Velocity, m/s",
  "Root motion to add along X, Y and Z, for a clip that was authored in place.",
  [0, 0, 0],
);
const rootMotionFields = { velocity: velocityField, ...clipFields("turnRate", "captureHeight") };
const additiveFields = clipFields("additive");

/** The inspector of one clip. `findContacts` starts it with its foot contacts proposed. */
export function ClipEditor({ id, findContacts }: { readonly id: string; readonly findContacts: boolean }) {
  const settings = useModel(({ settings }) => settings);
  const { rig, files } = useClipRigs();
  const problems = useProblems((state) => state.problems);
  const clip = storedClip(settings, id);
  const source = sourceRigOf(clip, rig, files);
  const animation = animationOf(settings, id, rig, files);
  const duration = animation && lengthOf(clip, animation);
  const change = (next: unknown, gesture?: Gesture) =>
    edit(
      updateClip(id, () => next),
      gesture,
    );
  const scroller = useRef<HTMLDivElement>(null);
  useCloseOnCanvas(closeClip);

  const [base, setBase] = useState("");
  const preview = useClipPreview(id, (clip.additive !== undefined && base) || undefined, duration ?? 0);

  const guessed = useMemo(() => (rig ? feetOf(rig) : []), [rig]);
  const feet = useOpened((state) => state.feet) ?? guessed;
  const canAnalyse = Boolean(duration) && feet.some(({ joint }) => joint !== "");
  function analyse() {
    const paths = rig && traceFeet(rig, settings, id, feet, files);
    return paths && findFootwork(paths);
  }
  const [proposal, setProposal] = useState<readonly Contact[] | undefined>(() =>
    findContacts ? analyse()?.contacts : undefined,
  );

  function chooseFeet(chosen: readonly Foot[]) {
    openedStore().setState({ feet: chosen });
    setProposal(proposal?.filter(({ foot }) => chosen.some(({ name }) => name === foot)));
  }

  function propose() {
    setProposal(analyse()?.contacts);
    scroller.current?.scrollTo({ top: 0 });
  }

  function measure() {
    const velocity = inPlaceVelocity(analyse());
    edit(setClipKey(id, "velocity", velocity));
    const lines = ["Its planted feet already stand still: it stays where it is, or has root motion of its own."];
    if (!velocity) notify({ severity: "info", title: `${id} needs no velocity`, lines });
  }

  const subject = (
    <>
      <span className="hint truncate">
        {id}
        {duration !== undefined && ` · ${duration.toFixed(2)} s`}
      </span>
      <IconButton icon={X} label="Close the clip" onClick={closeClip} />
    </>
  );
  const findButton = (
    <Button variant="quiet" icon={Footprints} disabled={!canAnalyse} onClick={propose}>
      Find contacts
    </Button>
  );
  const measureButton = (
    <Button variant="quiet" icon={Ruler} disabled={!canAnalyse} onClick={measure}>
      Measure from feet
    </Button>
  );
  return (
    <Panel title="Inspector" actions={subject}>
      <div className="panel-scroll clip-editor" ref={scroller}>
        {duration ? (
          <ClipTimeline {...{ id, clip, duration, preview, feet, proposal }} onProposal={setProposal} />
        ) : (
          <p className="clip-details hint">
            {duration === 0
              ? "This clip is a single pose, so it has no timeline."
              : source || fileOf(clip) === ""
                ? "Choose its animation under Source."
                : `${fileOf(clip)} is not loaded. Drop it on the page, or replace it under Source.`}
          </p>
        )}
        <ProblemCallouts problems={problems.filter(({ path }) => path[0] === "clips" && path[1] === id)} />
        {animation && animation.duration > 0 && (
          <ClipTrim {...{ id, clip, animation, preview }}>
            <CloseLoop {...{ id, settings, rig, files }} />
          </ClipTrim>
        )}
        <Section title="Feet" action={findButton}>
          <FootList feet={feet} guessed={guessed} onChange={chooseFeet} />
        </Section>
        <Section title="Root motion" action={measureButton}>
          <RecordRows fields={rootMotionFields} value={clip} onChange={change} />
        </Section>
        <Section title="Layering">
          <RecordRows fields={additiveFields} value={clip} onChange={change} />
          {clip.additive !== undefined && (
            <Property label="Preview over" help="A clip to add it to in the viewport. With none, its reference pose.">
              <ReferenceSelect label="Preview over" to="clip" value={base} optional onChange={setBase} />
            </Property>
          )}
        </Section>
        <ClipSource {...{ id, settings, rig, source }} />
      </div>
    </Panel>
  );
}

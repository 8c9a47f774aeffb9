import type { Model } from "@animgraph/pipeline/document/model.ts";
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { applyAssignment, settleOn } from "@animgraph/pipeline/o3de/assigning/apply.ts";
import { animationsAmong, type Candidate, clipRows, isBorrowed } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";
import { jointRows } from "@animgraph/pipeline/o3de/assigning/joint-rows.ts";
import { isImported } from "@animgraph/pipeline/o3de/stored-remarks.ts";
import { useMemo, useState } from "react";
import { currentProject, edit, useClipRigs } from "../../state/workspace.ts";

export const keyOf = ({ file, animation }: Candidate) => JSON.stringify([file, animation]);

/** The suggestions with the user's corrections over them. The graph changes only on `apply`, in one step. */
export function useDraft(model: Model) {
  const { rig, files } = useClipRigs();
  const [clipChoices, setClipChoices] = useState<ReadonlyMap<string, string>>(new Map());
  const [jointChoices, setJointChoices] = useState<ReadonlyMap<string, string>>(new Map());
  const found = useMemo(() => {
    const candidates = animationsAmong(currentProject().character.path, rig, files);
    const own = candidates.filter((each) => !isBorrowed(each));
    const clips = clipRows(model, { character: rig, files }, candidates, own);
    return { candidates, clips, joints: rig ? jointRows(model, rig) : [] };
  }, [model, rig, files]);

  const clips = found.clips.map(({ id, current, suggested }) => {
    const chosen = clipChoices.get(id);
    const proposed = current && !isBorrowed(current) ? current : (suggested ?? current);
    const candidate = chosen === undefined ? proposed : found.candidates.find((each) => keyOf(each) === chosen);
    return { id, current, candidate, isSuggested: chosen === undefined && candidate !== current };
  });
  const joints = found.joints.map(({ name, suggested, isOptional }) => {
    const chosen = jointChoices.get(name);
    return { name, isOptional, joint: (chosen ?? suggested) || undefined, isSuggested: chosen === undefined };
  });

  function apply() {
    const changed = clips.filter(({ current, candidate }) => candidate !== current);
    const assign = applyAssignment({
      clips: new Map(changed.map(({ id, candidate }) => [id, candidate])),
      joints: new Map(joints.map(({ name, joint }) => [name, joint])),
    });
    const isFirstFit = !namedCharacter(model.settings) || clips.every(({ current }) => !current);
    edit((before) =>
      assign(rig && isImported(before) && isFirstFit ? settleOn(currentProject().character.path, rig)(before) : before),
    );
  }

  return {
    rig,
    candidates: found.candidates,
    clips,
    joints,
    chooseClip: (id: string, key: string) => setClipChoices(new Map(clipChoices).set(id, key)),
    chooseJoint: (name: string, joint: string) => setJointChoices(new Map(jointChoices).set(name, joint)),
    apply,
  };
}

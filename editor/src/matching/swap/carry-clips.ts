import type { Rig } from "@animgraph/runtime";
import { rounded } from "../../clips/clip-data.ts";
import { clipIds } from "../../document/edits/clips.ts";
import { setEntry } from "../../document/edits/settings.ts";
import { asList, getKey, isObject, type JsonObject, withKey } from "../../document/json.ts";
import type { Edit, Model } from "../../document/model.ts";
import { typeOf } from "../../document/node-data.ts";
import { usesIn } from "../../document/uses.ts";
import { fileKey } from "../../files/paths.ts";
import { animationTitle, type RigFile } from "../clip-names.ts";

export function refersToGraphs(model: Model): boolean {
  return [...model.nodes.values()].some((node) => typeOf(node) === "reference");
}

/** The new character's own version of an animation. `mixamo.com` in two files is not the same one. */
function counterpart(animation: string, next: Rig): string | undefined {
  const title = animationTitle(animation);
  if (title === undefined) return undefined;
  const names = next.animations.map(({ name }) => name);
  return names.find((name) => name === animation) ?? names.find((name) => animationTitle(name) === title);
}

/** Points the clips that the former character gave at its file, and those of the new one's file at the character. */
export function carryClips(former: RigFile, next: RigFile): Edit {
  return (model) => {
    // A referenced graph may play any of the character's animations.
    const used = refersToGraphs(model) ? former.rig.animations : usesIn(model, "clip");
    const carry = (id: string, clip: JsonObject): JsonObject => {
      const { file, animation: named = id } = clip;
      if (typeof file === "string" && file !== "") {
        const isOwn = fileKey(file) === fileKey(next.path);
        return isOwn ? withKey(withKey(clip, "file", undefined), "skeleton", undefined) : clip;
      }
      const animation = former.rig.animations.find(({ name }, index) => named === name || named === index);
      if (!animation) return clip;
      const own = counterpart(animation.name, next.rig);
      if (own === undefined) return withKey(clip, "file", former.path);
      const stillEndsAlike = next.rig.animations.some(
        ({ name, duration }) => name === own && duration === animation.duration,
      );
      // A trim is a place in one particular recording.
      return withKey(
        stillEndsAlike ? clip : withKey(clip, "trim", undefined),
        "animation",
        own === id ? clip.animation && own : own,
      );
    };
    return [...new Set([...clipIds(model), ...used.map(({ name }) => name)])].reduce((result, id) => {
      const stored = getKey(model.settings.clips, id) ?? {};
      const carried = isObject(stored) ? carry(id, stored) : stored;
      if (carried === stored) return result;
      return setEntry(
        "clips",
        id,
        isObject(carried) && Object.keys(carried).length === 0 ? undefined : carried,
      )(result);
    }, model);
  };
}

export function scaleVelocities(factor: number): Edit {
  return (model) =>
    clipIds(model).reduce((result, id) => {
      const clip = getKey(model.settings.clips, id);
      const velocity = asList(getKey(clip, "velocity"));
      if (velocity.length === 0) return result;
      const scaled = velocity.map((part) => (typeof part === "number" ? rounded(part * factor) : part));
      return setEntry("clips", id, withKey(clip, "velocity", scaled))(result);
    }, model);
}

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { guessFeet } from "@animgraph/runtime/fit";
import { readGltf } from "@animgraph/runtime/gltf";
import { storedStance } from "../../document/stored-settings.ts";
import { modelOf } from "../../document/testing/models.ts";
import { acceptContacts } from "../feet/accept-contacts.ts";
import { findFootwork } from "../feet/contacts.ts";
import { traceFeet } from "../feet/foot-paths.ts";

export function readRig(file) {
  return readGltf(readFileSync(file), (path) => readFileSync(join(dirname(file), path)));
}

export function footworkOf(rig, clip, settings = {}) {
  const paths = traceFeet(rig, settings, clip, guessFeet(rig, storedStance(settings)));
  return { ...findFootwork(paths), duration: paths.duration };
}

/** The document's `clips` after accepting the contacts that the editor proposes. */
export function markedClips(rig, ids) {
  const mark = (model, id) => {
    const { contacts, duration } = footworkOf(rig, id);
    return acceptContacts(id, contacts, { duration, footsteps: false })(model);
  };
  return ids.reduce(mark, modelOf({})).settings.clips;
}

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readGltf } from "@animgraph/runtime/gltf";
import { modelOf } from "../../document/testing/models.ts";
import { acceptContacts } from "../feet/accept-contacts.ts";
import { findFootwork } from "../feet/contacts.ts";
import { feetOf } from "../feet/feet.ts";
import { traceFeet } from "../feet/foot-paths.ts";

export function readRig(file) {
  return readGltf(readFileSync(file), (path) => readFileSync(join(dirname(file), path)));
}

export function footworkOf(rig, clip, settings = {}, { feet = feetOf(rig), files = {} } = {}) {
  const paths = traceFeet(rig, settings, clip, feet, files);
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

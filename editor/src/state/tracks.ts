import { type Recording, Tracks } from "@animgraph/runtime/debug";
import { hasRenames, type Names } from "./player/renames.ts";
import { perProject } from "./workspace.ts";

const kept = perProject((project) => {
  const { player } = project;
  let shown: { recording: Recording; names: Names; tracks: Tracks; revision: number } | undefined;
  project.onClose(() => shown?.tracks.dispose());
  return () => {
    const [{ recording }, { names }] = [player.source, player.compiled];
    if (shown?.recording !== recording || (shown.names !== names && hasRenames(shown.names, names))) {
      shown?.tracks.dispose();
      const tracks = new Tracks(recording, player.run.rename);
      shown = { recording, names, tracks, revision: (shown?.revision ?? 0) + 1 };
    }
    shown.names = names;
    if (shown.tracks.update()) shown.revision++;
    return shown;
  };
});

/** The tracks of the recording on show, under today's names. `revision` changes whenever they do. */
export function currentTracks(): { readonly tracks: Tracks; readonly revision: number } {
  return kept()();
}

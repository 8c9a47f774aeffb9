import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { History } from "@animgraph/pipeline/document/history.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { writeDocument } from "../../state/page/catalog.ts";
import { placeIn, returnTo } from "../../state/project/place.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { currentCharacter, currentProject, openProject } from "../../state/workspace.ts";
import { openRecent } from "../storage/recent.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { type GameVersions, gameVersions } from "./game-versions.ts";

/** A project that gives way to another on attaching or detaching. */
export interface ParkedProject {
  readonly data: ProjectData;
  readonly character: Bytes | undefined;
  readonly history: History;
  readonly versions: GameVersions;
  readonly isUntouched: boolean;
  /** Opens it again, with its undo history. It reports its own errors, and gives false after one. */
  reopen(): Promise<boolean>;
}

/** Takes note of the open project, and leaves it open. */
export function parkProject(): ParkedProject {
  const project = currentProject();
  const [data, history, place] = [project.toData(), project.document.getState(), placeIn(project)];
  const { id, storage } = saveStateStore().getState();
  const isUntouched = storage === "untouched";

  async function reopen() {
    const former = currentProject();
    if (storage === "stored" && id !== undefined) await openRecent({ id, fileName: data.fileName });
    else openProject(data, { untouched: isUntouched }, place);
    const opened = currentProject();
    if (opened === former) return false;
    // Another tab may have changed it in storage.
    if (!isUntouched && writeDocument(toDocument(opened.model)) === writeDocument(data.document)) {
      opened.document.setState(history);
      returnTo(opened, place);
    }
    return true;
  }
  return { data, history, character: currentCharacter()?.bytes, versions: gameVersions(), isUntouched, reopen };
}

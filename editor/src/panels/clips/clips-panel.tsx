import { clipsByFile, type ListedClip } from "@animgraph/pipeline/clips/clip-groups.ts";
import { leadInLeft, trimLeadIns } from "@animgraph/pipeline/clips/key-times.ts";
import { removeClips } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { usesIn } from "@animgraph/pipeline/document/references/uses.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { FileUp, Film, Hourglass, PersonStanding, SearchX, Trash2 } from "lucide-react";
import { useMemo, useState } from "react";
import { makeCharacter } from "../../io/models/adopt-models.ts";
import { chooseReplacement } from "../../io/models/replace-file.ts";
import { removeWithNotice } from "../../state/removal.ts";
import { currentModel, currentProject, edit, useClipRigs, useModel } from "../../state/workspace.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";
import { SearchField } from "../../ui/controls/text-field.tsx";
import { EmptyState } from "../../ui/layout/panel.tsx";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { search } from "../../ui/search.ts";
import { AddClip } from "../../widgets/clips/add-clip.tsx";
import { ClipRow } from "./clip-row.tsx";
import "./clips.css";
import "../../widgets/clips/clip-callout.css";

export function ClipsPanel() {
  const settings = useModel(({ settings }) => settings);
  const nodes = useModel(({ nodes }) => nodes);
  // Moving a node changes neither, and so costs nothing here.
  const used = useMemo(
    () => usesIn({ ...currentModel(), nodes, settings }, "clip").map(({ name }) => name),
    [nodes, settings],
  );
  const { rig, files } = useClipRigs();
  const [query, setQuery] = useState("");
  const groups = clipsByFile(settings, rig, files, used);
  const found = groups
    .map(([file, clips]) => ({ file, clips, listed: search(clips, query, ({ id }) => ({ name: id, details: file })) }))
    .filter(({ listed }) => listed.length > 0);
  return (
    <TabPanel actions={<AddClip>Add</AddClip>}>
      <div className="clip-search">
        <SearchField label="Search clips" value={query} onChange={setQuery} />
      </div>
      <div className="panel-scroll clip-list">
        {found.map((group) => (
          <FileGroup key={group.file} {...group} isBody={files[group.file]?.hasMesh === true} />
        ))}
        {groups.length === 0 && <EmptyState icon={Film}>Drop files that have animations on the page.</EmptyState>}
        {groups.length > 0 && found.length === 0 && (
          <EmptyState icon={SearchX}>No clip matches. Try fewer words.</EmptyState>
        )}
      </div>
    </TabPanel>
  );
}

interface FileGroupProps {
  /** Empty for the character's. */
  readonly file: string;
  /** Whether the file has a mesh, and so could be the character. */
  readonly isBody: boolean;
  readonly clips: readonly ListedClip[];
  /** Those that the search finds. */
  readonly listed: readonly ListedClip[];
}

function FileGroup({ file, isBody, clips, listed }: FileGroupProps) {
  const path = file || currentProject().character.path;
  const name = baseName(path);
  const waiting = clips.flatMap(({ id, clip, animation }) =>
    animation && leadInLeft(clip, animation) > 0 ? [{ id, animation }] : [],
  );
  return (
    <fieldset className="clip-group" aria-label={path}>
      <header>
        <span className="truncate" title={path}>
          {name}
        </span>
        {isBody && (
          <IconButton
            icon={PersonStanding}
            label={`Use ${name} as the character`}
            onClick={() => makeCharacter(file)}
          />
        )}
        {file !== "" && (
          <>
            <IconButton icon={FileUp} label={`Replace ${name}`} onClick={() => void chooseReplacement(file)} />
            <IconButton
              icon={Trash2}
              label={`Remove ${name} and its clips`}
              onClick={() => removeWithNotice(name, removeClips(clips.map(({ id }) => id)))}
            />
          </>
        )}
      </header>
      {waiting.length > 1 && (
        <div className="clip-callout" data-severity="info">
          <Hourglass size={12} aria-hidden />
          <p title="They wait for their first key, so each loop pauses.">{waiting.length} have a lead-in</p>
          <Button aria-label={`Trim all lead-ins of ${name}`} onClick={() => edit(trimLeadIns(waiting))}>
            Trim all
          </Button>
        </div>
      )}
      {listed.map((each) => (
        <ClipRow key={each.id} {...each} />
      ))}
    </fieldset>
  );
}

import { animationIn } from "@animgraph/pipeline/clips/clip-data.ts";
import { addClipSet } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { Columns3, Plus } from "lucide-react";
import { use, useEffect, useState } from "react";
import { openedStore, useOpened } from "../../state/opened.ts";
import { edit, useModel, useProblems, useRig } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { EmptyState } from "../../ui/layout/panel.tsx";
import { PaneContext, panes } from "../../ui/layout/panes.ts";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { showClip } from "../../widgets/clips/show-clip.ts";
import { focusPlace } from "../../widgets/forms/place.tsx";
import { PreviewButton } from "./preview-button.tsx";
import { SetCell } from "./set-cell.tsx";
import { SetHeading } from "./set-heading.tsx";
import { type Row, useTable } from "./use-table.ts";
import "./clip-sets.css";

/** Room for about seven rows. */
const USEFUL_HEIGHT = 250;
/** One list for all, so that an edit renders only the cells that it concerns. */
const NO_PROBLEMS: readonly Problem[] = [];

/** A row for each clip that the graph plays, and a column for each set. */
export function ClipSetsPanel() {
  const { rows, columns, candidates } = useTable();
  const problems = useProblems((state) => state.problems).filter(({ path }) => path[0] === "clipSets");
  function problemsAt(set: string, clip?: string) {
    const found = problems.filter(({ path }) => path[1] === set && path[2] === clip);
    return found.length > 0 ? found : NO_PROBLEMS;
  }
  const names = columns.map(({ name }) => name);
  const [added, setAdded] = useState<string>();
  const paneId = use(PaneContext)?.id;
  useEffect(() => {
    if (paneId) panes.get(paneId)?.growTo(USEFUL_HEIGHT);
  }, [paneId]);
  const revealed = useOpened(({ clipSetPlace }) => clipSetPlace);
  useEffect(() => {
    if (!revealed) return;
    focusPlace(revealed);
    openedStore().setState({ clipSetPlace: undefined });
  }, [revealed]);

  // Undo removes a new set. When Redo brings it back, its name must not take the keyboard.
  if (added !== undefined && !names.includes(added)) setAdded(undefined);

  function add(original?: string) {
    const name = freeName(original ?? "set", names);
    edit(addClipSet(name, original));
    setAdded(name);
  }

  const addButton = (
    <Button variant="quiet" icon={Plus} aria-label="Add clip set" onClick={() => add()}>
      Add
    </Button>
  );
  return (
    <TabPanel actions={addButton}>
      {columns.length === 0 ? (
        <EmptyState icon={Columns3}>
          A clip set plays this graph with other clips, for another weapon, stance or enemy. Add one, and name it as its
          clips are named, such as Rifle or 2H.
        </EmptyState>
      ) : (
        <div className="panel-scroll clip-sets">
          <table aria-label="Clip sets">
            <thead>
              <tr>
                <th scope="col">
                  <div className="set-heading">
                    <PreviewButton />
                    <span>The graph’s own clips</span>
                  </div>
                </th>
                {columns.map((column, index) => (
                  // Keyed by place, so that a rename leaves the focus where the user put it.
                  <SetHeading
                    key={index}
                    column={column}
                    isNew={column.name === added}
                    problems={problemsAt(column.name)}
                    onDuplicate={() => add(column.name)}
                  />
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row.id}>
                  <RowHeading {...row} />
                  {columns.map((column, index) => (
                    <SetCell
                      key={index}
                      {...{ column, candidates }}
                      clip={row.id}
                      problems={problemsAt(column.name, row.id)}
                    />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length === 0 && <p className="hint">The graph plays no clip yet. Each one that it plays gets a row.</p>}
        </div>
      )}
    </TabPanel>
  );
}

function RowHeading({ id, isPlayed, graph }: Row) {
  const rig = useRig();
  // The inspector cannot show a clip that only a referenced graph has.
  const isOwn =
    useModel(({ settings }) => getKey(settings.clips, id) !== undefined) || animationIn(rig, id) !== undefined;
  const note = graph === undefined ? !isPlayed && "not played" : baseName(graph).replace(/(\.animgraph)?\.json$/i, "");
  return (
    <th scope="row" aria-label={id}>
      <div className="set-row">
        <button type="button" className="truncate" title={id} disabled={!isOwn} onClick={() => showClip(id)}>
          {id}
        </button>
        {note && (
          <span className="hint truncate" title={graph && `Played by ${graph}`}>
            {note}
          </span>
        )}
      </div>
    </th>
  );
}

import { addClipSet } from "@animgraph/pipeline/document/edits/clips/clip-sets.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { Columns3, Plus } from "lucide-react";
import { use, useEffect, useState } from "react";
import { openedStore, useOpened } from "../../state/opened.ts";
import { edit, useProblems } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { EmptyState } from "../../ui/layout/panel.tsx";
import { PaneContext, panes } from "../../ui/layout/panes.ts";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { showClip } from "../../widgets/clips/show-clip.ts";
import { useReferenceChoices } from "../../widgets/fields/reference-choices.ts";
import { focusPlace } from "../../widgets/forms/place.tsx";
import { SetCell } from "./set-cell.tsx";
import { SetHeading } from "./set-heading.tsx";
import { type Row, useTable } from "./use-table.ts";
import "./clip-sets.css";

/** Room for about seven rows. */
const USEFUL_HEIGHT = 250;

/** A row for each clip that the graph plays, and a column for each set. */
export function ClipSetsPanel() {
  const table = useTable();
  const { rows, columns } = table;
  const choices = useReferenceChoices("clip");
  const problems = useProblems((state) => state.problems).filter(({ path }) => path[0] === "clipSets");
  const problemAt = (set: string, clip?: string) => problems.find(({ path }) => path[1] === set && path[2] === clip);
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
                  <div className="set-heading">The graph’s own</div>
                </th>
                {columns.map((column, index) => (
                  // Keyed by place, so that a rename leaves the focus where the user put it.
                  <SetHeading
                    key={index}
                    column={column}
                    isNew={column.name === added}
                    problem={problemAt(column.name)}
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
                      {...{ table, column, choices }}
                      clip={row.id}
                      problem={problemAt(column.name, row.id)}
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

function RowHeading({ id, isPlayed, graph, isOwn }: Row) {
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

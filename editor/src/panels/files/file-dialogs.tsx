import { useStore } from "zustand";
import { dialogStore, type Question, useDialog } from "../../state/page/dialogs.ts";
import { Button } from "../../ui/controls/button.tsx";
import { Dialog, DialogActions } from "../../ui/popups/dialog.tsx";
import { ErrorList } from "./error-list.tsx";
import { ExportFiles } from "./export-files.tsx";
import { GameExport } from "./game-export.tsx";
import { RecentProjects } from "./recent-projects.tsx";
import "./files.css";

/** Every dialog about files and projects. Mount it once. */
export function FileDialogs() {
  const question = useStore(dialogStore, (state) => state.question);
  return (
    <>
      <Dialog
        {...useDialog("recent")}
        title="Recent Projects"
        description="Saved in this browser as you work. Clearing its site data removes them, so download what matters."
      >
        <RecentProjects />
      </Dialog>
      <ExportDialog />
      {question && <QuestionDialog {...question} />}
    </>
  );
}

/** Both exports share a dialog, so that the focus returns to its opener after one has led to the other. */
function ExportDialog() {
  const [files, game] = [useDialog("export"), useDialog("gameExport")];
  return game.open ? (
    <Dialog
      {...game}
      title="Export for a Game"
      description="Packs the graph, its character and its clips into a small download. A packed graph cannot be edited, so keep this project too."
    >
      <GameExport />
    </Dialog>
  ) : (
    <Dialog
      {...files}
      title="Export"
      description="A game needs these files to play the graph. The zip has each one where the graph looks for it."
    >
      <ExportFiles />
    </Dialog>
  );
}

function closeQuestion() {
  dialogStore.setState({ question: undefined });
}

function QuestionDialog({ title, description, items = [], cancel = "Cancel", answers }: Question) {
  return (
    <Dialog open onOpenChange={closeQuestion} title={title} description={description}>
      {items.length > 0 && <ErrorList items={items} />}
      <DialogActions>
        <Button onClick={closeQuestion}>{cancel}</Button>
        {answers.map(({ label, run }, index) => (
          <Button
            key={label}
            variant={index === answers.length - 1 ? "primary" : "plain"}
            onClick={() => {
              closeQuestion();
              run();
            }}
          >
            {label}
          </Button>
        ))}
      </DialogActions>
    </Dialog>
  );
}

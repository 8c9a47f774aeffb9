import { useStore } from "zustand";
import { dialogStore, type Question, useDialog } from "../../state/page/dialogs.ts";
import { Button } from "../../ui/controls/button.tsx";
import { Dialog, DialogActions } from "../../ui/popups/dialog.tsx";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { ExportFiles } from "./export-files.tsx";
import { RecentProjects } from "./recent-projects.tsx";
import "./files.css";

const MOST_ITEMS = 5;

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
      <Dialog
        {...useDialog("export")}
        title="Export"
        description="A game needs these files to play the graph. The zip has each one where the graph looks for it."
      >
        <ExportFiles />
      </Dialog>
      {question && <QuestionDialog {...question} />}
    </>
  );
}

function closeQuestion() {
  dialogStore.setState({ question: undefined });
}

function QuestionDialog({ title, description, items = [], cancel = "Cancel", answers }: Question) {
  return (
    <Dialog open onOpenChange={closeQuestion} title={title} description={description}>
      {items.length > 0 && (
        <ul className="question-items">
          {items.slice(0, MOST_ITEMS).map((item, index) => (
            <li key={index}>
              <SeverityIcon severity="error" />
              {item}
            </li>
          ))}
          {items.length > MOST_ITEMS && <li>And {items.length - MOST_ITEMS} more, under Problems.</li>}
        </ul>
      )}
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

import { CircleCheck, CircleX, X } from "lucide-react";
import { testStore } from "../../io/recorded-tests/recorded-test.ts";
import { currentPlayer, useProjectStore } from "../../state/workspace.ts";
import { Button, IconButton } from "../../ui/controls/button.tsx";

/** Says how an opened test came out. */
export function TestResult() {
  const opened = useProjectStore(testStore, (state) => state.opened);
  if (!opened) return null;
  const { fileName, test, difference } = opened;
  const Icon = difference ? CircleX : CircleCheck;
  return (
    <div className="test-result" data-passes={!difference}>
      <Icon size={14} aria-hidden />
      <output aria-label="Test result">
        <strong>
          {fileName} {difference ? "fails" : "passes"}.
        </strong>{" "}
        {difference?.message ?? `All ${test.frames} frames are as expected.`}
      </output>
      {difference && (
        <Button variant="quiet" onClick={() => currentPlayer().goToFrame(difference.frame)}>
          Go to frame {difference.frame}
        </Button>
      )}
      <IconButton icon={X} label="Close the test" onClick={() => currentPlayer().goLive()} />
    </div>
  );
}

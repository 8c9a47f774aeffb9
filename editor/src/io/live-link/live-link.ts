import { closeDialog } from "../../state/page/dialogs.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { currentPlayer } from "../../state/workspace.ts";
import { notify, withdrawNotice } from "../../ui/notices.ts";
import { Attachment } from "./attachment.ts";
import { leaveGameGraph } from "./game-project.ts";
import type { Choice } from "./link-status.ts";

const ENDED_TITLE = "The live link ended";

let current: Attachment | undefined;

function endLink() {
  current?.end();
  current = undefined;
}

function connect(choice: Choice) {
  endLink();
  withdrawNotice(ENDED_TITLE);
  current = new Attachment(choice, {
    onRestart: connect,
    onProjectClosed() {
      endLink();
      const lines = [`Another project was opened, so edits no longer go to ${choice.game.game}.`];
      notify({ severity: "info", title: ENDED_TITLE, lines, outlivesGraph: true });
    },
  });
}

/** Shows a game's character in place of the editor's own run. Reports its own errors. */
export function attach(choice: Choice): void {
  closeDialog();
  connect(choice);
}

export function detach(): void {
  endLink();
  void whileLoading("your project", leaveGameGraph);
}

/** Sends the attached character to the state of a path. */
export function playStateInGame(path: string, onRefused: (reason: string) => void): void {
  currentPlayer().goLive();
  current?.request("state", { send: (connection) => connection.crossFade(path), onRefused });
}

import { forgetEventsAfter } from "../events/log.ts";
import { player, playerStore } from "../player/index.ts";
import { notify } from "../ui/popups/notices.ts";
import { runTest, testStore } from "./recorded-test.ts";

export function canPlayFromHere(): boolean {
  const { inPast, guest } = playerStore.getState();
  return inPast === true && !guest;
}

export function playFromHere(): void {
  forgetEventsAfter(player.time());
  player.playFromHere();
}

/** Puts the inputs on show, the run's or an open test's, through the graph as it is now. */
export function replayInputs(): void {
  const { opened } = testStore.getState();
  if (opened) return runTest(opened.fileName, opened.test);
  const lines = player.replayInputs();
  if (lines.length > 0) notify({ severity: "warning", title: "The replay left some inputs out", lines });
}

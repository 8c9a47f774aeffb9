import { forgetEventsAfter } from "../../state/event-log.ts";
import { currentPlayer, currentSource } from "../../state/workspace.ts";

export function canPlayFromHere(): boolean {
  const { isPast, external } = currentSource();
  return isPast && !external;
}

export function playFromHere(): void {
  currentPlayer().playFromHere();
  forgetEventsAfter(currentPlayer().run.time);
}

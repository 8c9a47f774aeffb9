import { currentPlayer, currentSource } from "../../state/workspace.ts";

export function canPlayFromHere(): boolean {
  const { isPast, external } = currentSource();
  return isPast && !external;
}

export function playFromHere(): void {
  currentPlayer().playFromHere();
}

import type { Point } from "@animgraph/pipeline/document/model.ts";
import { createStore } from "zustand/vanilla";
import type { Entry } from "../../../state/node-types.ts";
import { centreOf } from "./hit.ts";

/** Something that the add menu can add. */
export interface Offer extends Entry {
  /** The pin that would be wired. */
  readonly hint?: string | undefined;
  /** Why it cannot be chosen here. */
  readonly problem?: string | undefined;
  readonly choose: () => void;
}

export interface AddMenuState {
  readonly kind: "add";
  readonly at: Point;
  readonly title: string;
  readonly offers: readonly Offer[];
  /** Lists the canvas's commands under the offers. */
  readonly withCommands?: boolean;
}

export interface CommandMenuState {
  readonly kind: "node" | "wire";
  readonly at: Point;
}

/** The menu that is open over the canvas, at a point of the screen. */
export const menuStore = createStore<{ readonly menu: AddMenuState | CommandMenuState | undefined }>()(() => ({
  menu: undefined,
}));

export function openMenu(menu: AddMenuState | CommandMenuState): void {
  menuStore.setState({ menu });
}

export function closeMenu(): void {
  menuStore.setState({ menu: undefined });
}

let pointer: Point | undefined;

export function trackPointer(at: Point | undefined): void {
  pointer = at;
}

/** Undefined while the pointer is elsewhere. */
export function pointerOnCanvas(): Point | undefined {
  return pointer;
}

/** Where a menu opens when no pointer says where. */
export function menuHome(): Point {
  const { x, y } = centreOf(document.querySelector(".canvas") ?? document.body);
  return { x: x - 140, y: y / 2 };
}

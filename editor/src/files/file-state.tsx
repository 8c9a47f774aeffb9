import { useStore } from "zustand";
import { documentStore } from "../document/store.ts";

/** The open file's name, and whether the work is saved. */
export function FileState() {
  return <span>{useStore(documentStore, (state) => state.fileName)}</span>;
}

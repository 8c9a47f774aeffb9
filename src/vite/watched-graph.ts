import { unwatchFile, watchFile } from "node:fs";
import { describeFailure, type OpenGraph, openGraph, type Project } from "./open-graph.ts";

// Vite's watcher drops a save that closely follows another, and leaves out some folders.
const POLLING = { interval: 100, persistent: false };

/** A graph that is opened again whenever one of its files is saved. */
export class WatchedGraph {
  /** As it was when it last had no errors. */
  lastGood: OpenGraph | undefined;
  /** What is wrong with it now. */
  failure: string | undefined;
  private readonly watched = new Set<string>();
  private readonly file: string;
  private readonly project: Project;
  private readonly onSave: () => void;
  private queue = Promise.resolve();
  private isClosed = false;

  constructor(file: string, project: Project, onSave: () => void) {
    this.file = file;
    this.project = project;
    this.onSave = onSave;
  }

  /** One at a time, so that an older save never lands after a newer one. */
  refresh(): Promise<void> {
    return (this.queue = this.queue.then(async () => {
      try {
        this.lastGood = await openGraph(this.file, this.project, (path) => this.watch(path));
        this.failure = undefined;
      } catch (failure) {
        this.failure = describeFailure(failure, this.file);
      }
    }));
  }

  close(): void {
    this.isClosed = true;
    for (const path of this.watched) unwatchFile(path, this.saved);
  }

  private watch(path: string): void {
    if (this.isClosed || this.watched.has(path)) return;
    this.watched.add(path);
    watchFile(path, POLLING, this.saved);
  }

  private readonly saved = (): void => void this.refresh().then(this.onSave);
}

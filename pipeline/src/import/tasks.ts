import { checkSize } from "../files/check-size.ts";
import type { Report } from "../files/report.ts";
import { MOST_ZIP_BYTES, unzipFiles } from "../files/zip.ts";
import { type ReadModel, readModel } from "./read-model.ts";
import type { Source } from "./sources.ts";

/** The work that would stall the page. */
export interface Tasks {
  readModel(input: { source: Source; sources: readonly Source[] }): Promise<ReadModel>;
  /** A zip's files, as if it were a folder of the same name. `room` is how many bytes they may take. */
  unzip(input: { source: Source; room: number }): Promise<Source[]>;
}

export const tasks: Tasks = {
  readModel: ({ source, sources }) => readModel(source, sources),
  async unzip({ source: { path, blob }, room }) {
    checkSize("The zip", blob.size, MOST_ZIP_BYTES);
    const entries = unzipFiles(new Uint8Array(await blob.arrayBuffer()), room);
    if (entries.size === 0) throw new Error("It is empty. Zip the files again.");
    const folder = path.replace(/\.zip$/i, "");
    return [...entries].map(([inner, bytes]) => ({ path: `${folder}/${inner}`, blob: new Blob([bytes]) }));
  },
};

export interface Progress {
  /** What is being done, such as "Converting walk.fbx". */
  readonly label: string;
  readonly done: number;
  readonly total: number;
}

/** A load that is under way. Its tasks run one at a time, and throw `Cancelled` once the user has stopped it. */
export interface Job extends Tasks {
  report(progress: Progress): void;
  notify(report: Report): void;
}

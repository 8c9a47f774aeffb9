import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { shallow } from "zustand/vanilla/shallow";
import { showDialog } from "../../state/page/dialogs.ts";
import type { Attachments } from "../../state/project/files.ts";
import type { Place } from "../../state/project/place.ts";
import type { ProjectData, ProjectOrigin } from "../../state/project/project.ts";
import { notify } from "../../ui/notices.ts";
import { writePlace, writeProject } from "./database.ts";
import { toRecord } from "./record.ts";

export interface Content extends Attachments {
  readonly model: Model;
  readonly fileName: string;
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A project that this tab has or had open, and how much of it is stored. */
export class WorkingCopy {
  id: string;
  revision: number;
  content: Content;
  untouched: boolean;
  /** Whether the last write failed. */
  failed = false;
  private written: Content | undefined;

  constructor(content: Content, { stored, untouched = false }: ProjectOrigin) {
    this.id = stored?.id ?? newId();
    this.revision = stored?.revision ?? 0;
    this.content = content;
    this.untouched = untouched;
    this.written = stored && content;
  }

  get isStored(): boolean {
    return this.written === this.content;
  }

  get project(): ProjectData {
    const { model, ...rest } = this.content;
    return { ...rest, document: toDocument(model) };
  }

  /** Returns whether anything is different. */
  update(content: Content): boolean {
    if (shallow(content, this.content)) return false;
    this.content = content;
    this.untouched = false;
    return true;
  }

  /** Has the next write store all of it, as a project of its own. */
  detach(): void {
    this.id = newId();
    this.revision = 0;
    this.written = undefined;
  }

  async write(place: Place): Promise<void> {
    if (this.isStored) return writePlace(this.id, place);
    const { id, content } = this;
    const record = toRecord(this.project, this.revision + 1, this.untouched);
    if (await writeProject(id, { record, files: content.files, formerFiles: this.written?.files, place })) {
      if (id !== this.id) return;
      this.revision = record.revision;
      this.written = content;
      return;
    }
    this.detach();
    await this.write(place);
    notify({
      severity: "warning",
      title: `${content.fileName} was also changed in another tab`,
      lines: ["Nothing was overwritten: this tab's version is now a project of its own."],
      outlivesGraph: true,
      action: { label: "Show both", run: () => showDialog("recent") },
    });
  }
}

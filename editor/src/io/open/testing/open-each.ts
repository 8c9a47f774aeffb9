// A program: opens a model, then each file that it is given, and prints what the user is told and what changed.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { currentFiles, currentModel } from "../../../state/workspace.ts";
import { noticeStore } from "../../../ui/notices.ts";
import { openFiles } from "../open.ts";

const open = (path) => openFiles([new File([readFileSync(path)], basename(path))]);

await open("public/samples/mannequin.glb");
const [model, files] = [currentModel(), currentFiles()];
const kilobytesBefore = process.resourceUsage().maxRSS;
const outcomes = {};
for (const path of process.argv.slice(2)) {
  noticeStore.setState({ notices: [] });
  await open(path);
  outcomes[basename(path)] = {
    notices: noticeStore.getState().notices.map(({ title, lines }) => [title, ...lines].join("\n")),
    untouched: files.size > 0 && currentModel() === model && currentFiles() === files,
  };
}
console.log(JSON.stringify({ outcomes, megabytesGrown: (process.resourceUsage().maxRSS - kilobytesBefore) / 1024 }));

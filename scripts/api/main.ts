import { writeFileSync } from "node:fs";
import { PAGE_FILE, REPORT_FILE, readApi } from "./read-api.ts";
import { writePage } from "./write-page.ts";

const { entryPoints, report } = readApi();
writeFileSync(PAGE_FILE, writePage(entryPoints));
writeFileSync(REPORT_FILE, report);

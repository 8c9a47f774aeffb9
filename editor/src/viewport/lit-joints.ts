import { createStore } from "zustand/vanilla";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";

/** The weights, by joint name, of the mask that is being edited. The viewport lights those joints. */
export const litJointsStore = createStore<{ readonly weights: JsonObject | undefined }>(() => ({ weights: undefined }));

// `compile` knows it, since a document's `footLock` needs it. `loadGraph` fetches it by itself.
export { footLock } from "../controllers/foot-lock.ts";

import { openClip } from "../../state/opened.ts";
import { expandPanes } from "../../ui/layout/panes.ts";

/** Opens a clip from a panel that may be the only one in view. */
export const showClip: typeof openClip = (id, options) => {
  expandPanes("right", "inspector");
  openClip(id, options);
};

import { useProjectStore } from "../../state/workspace.ts";

/** Says that the graph on show is not the latest yet, and how far the clips of that one are. */
export function BakingProgress() {
  const progress = useProjectStore(
    ({ player }) => player.baker.store,
    (state) => state.progress,
  );
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <label className="viewport-baking">
      <strong>Preparing clips</strong>
      <span>
        {Math.round(done)} of {Math.round(total)} s
      </span>
      <progress max={total} value={done} />
    </label>
  );
}

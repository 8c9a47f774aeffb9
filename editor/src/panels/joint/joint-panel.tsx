import { type JointShare, jointShares } from "@animgraph/runtime/debug";
import { useEffect, useState } from "react";
import { revealPath } from "../../state/canvas-view.ts";
import { watchStore } from "../../state/watch.ts";
import { currentSource, onFrame, useCharacter, usePlayer, useProjectStore } from "../../state/workspace.ts";
import { ReferenceSelect } from "../../widgets/fields/reference-select.tsx";
import "./joint.css";

/** While it plays, the list is made again after so many frames. */
const FRAMES_PER_READING = 6;
/** Less would read as 0%. */
const LEAST_SHARE = 0.005;
const MOST_SHARES = 12;

const chooseJoint = (joint: string) => watchStore().setState({ joint });

function useShares(joint: string): readonly JointShare[] {
  const [shares, setShares] = useState<readonly JointShare[]>([]);
  const playing = usePlayer((state) => state.playing);
  useEffect(() => {
    let frames = 0;
    function read() {
      if (playing && frames++ % FRAMES_PER_READING !== 0) return;
      const { instance } = currentSource();
      const all = instance.graph.rig.joints.some(({ name }) => name === joint) ? jointShares(instance, joint) : [];
      const next = all.filter(({ weight }) => Math.abs(weight) >= LEAST_SHARE).slice(0, MOST_SHARES);
      setShares((former) => (JSON.stringify(former) === JSON.stringify(next) ? former : next));
    }
    read();
    return onFrame(read);
  }, [joint, playing]);
  return shares;
}

/** Which clips make one joint's pose, in the moment on show. */
export function JointPanel() {
  const chosen = useProjectStore(watchStore, (state) => state.joint);
  const isKnown = useCharacter(({ character }) => character?.rig.joints.some(({ name }) => name === chosen));
  const joint = isKnown ? chosen : "";
  const shares = useShares(joint);
  return (
    <div className="joint-panel">
      <div className="joint-choice">
        <ReferenceSelect label="Watched joint" to="joint" value={joint} onChange={chooseJoint} />
      </div>
      {joint === "" ? (
        <p>Choose a joint, or pick one in the viewport, to see which clips move it.</p>
      ) : (
        <ol className="joint-shares" aria-label="Clips, the strongest first">
          {shares.map((share) => (
            <ShareRow key={`${share.isAdded} ${share.clip}`} {...share} />
          ))}
        </ol>
      )}
    </div>
  );
}

function ShareRow({ clip, isAdded, weight, node }: JointShare) {
  const percent = Math.round(100 * Math.abs(weight));
  const reveal = () => node !== undefined && revealPath(node);
  return (
    <li>
      <button type="button" disabled={node === undefined} data-added={isAdded} onClick={reveal}>
        <span className="truncate">
          <strong>{clip ?? "Bind pose"}</strong> {isAdded && (weight < 0 ? "taken away " : "added ")}
          {node && `from ${node.replaceAll("/", " › ")}`}
        </span>
        <span className="joint-share-bar" aria-hidden>
          <span style={{ width: `${Math.min(100, percent)}%` }} />
        </span>
        <span>
          {isAdded && (weight < 0 ? "−" : "+")}
          {percent}%
        </span>
      </button>
    </li>
  );
}

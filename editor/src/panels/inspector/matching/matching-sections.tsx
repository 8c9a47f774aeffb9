import { getKey } from "@animgraph/pipeline/document/json.ts";
import { type GraphNode, newNodeId } from "@animgraph/pipeline/document/model.ts";
import { storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { gaitSpeeds } from "@animgraph/pipeline/matching/gait-speeds.ts";
import { steerWithKeys } from "@animgraph/pipeline/matching/matching-edits.ts";
import type { DatabaseReadings } from "@animgraph/runtime/debug";
import { Gamepad2 } from "lucide-react";
import { useCallback } from "react";
import type { Player } from "../../../state/player/player.ts";
import { edit } from "../../../state/workspace.ts";
import { Button } from "../../../ui/controls/button.tsx";
import { notify } from "../../../ui/notices.ts";
import { CoverageMap } from "./coverage-map.tsx";
import { TakeList } from "./take-list.tsx";
import { readMatch, useDatabase, useSampled } from "./use-matching.ts";
import { WhyThisFrame } from "./why-this-frame.tsx";
import "./matching.css";

/** What a Motion Matching node plays and why, and the takes that it chooses from. */
export function MatchingSections({ node }: { readonly node: GraphNode }) {
  const match = useSampled(useCallback((player: Player) => readMatch(player, node.id), [node.id]));
  const database = useDatabase(node.id, match?.tag);
  // A wire is a string, and a state's parameter an object. A typed vector is an array.
  const velocity = getKey(storedInputs(node), "velocity");
  return (
    <>
      {database && (velocity === undefined || Array.isArray(velocity)) && (
        <SteerButton node={node} database={database} />
      )}
      {database && <WhyThisFrame match={match} />}
      {database && <CoverageMap database={database} match={match} />}
      <TakeList node={node} database={database} playing={match?.playing} />
    </>
  );
}

function SteerButton({ node, database }: { readonly node: GraphNode; readonly database: DatabaseReadings }) {
  function steer() {
    const speeds = gaitSpeeds(database);
    if (speeds) return edit(steerWithKeys(node.id, speeds, newNodeId()));
    const lines = ["The keys take their speeds from the takes. Add some that walk or run."];
    notify({ severity: "warning", title: "No take travels", lines });
  }
  return (
    <div className="matching-steer">
      <Button icon={Gamepad2} onClick={steer}>
        Steer with keys
      </Button>
      <span className="hint">WASD, Shift or a stick</span>
    </div>
  );
}

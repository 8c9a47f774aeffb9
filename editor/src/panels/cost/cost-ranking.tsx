import { type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import type { Cost } from "@animgraph/runtime/authoring";
import { useState } from "react";
import { revealNode } from "../../state/canvas-view.ts";
import { enterContainer } from "../../state/select.ts";
import { currentModel } from "../../state/workspace.ts";
import type { CostReport } from "./watch-cost.ts";

const MOST_NODES = 30;

interface Row extends Cost {
  readonly key: string;
  readonly name: string;
  readonly detail: string;
  readonly node?: NodeId;
}

const wholeOf = ({ logic, pose }: Cost) => logic + pose;

export function formatMicroseconds(value: number): string {
  const digits = value < 10 ? 2 : value < 100 ? 1 : 0;
  return `${value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })} µs`;
}

function rowsOf({ nodes, shared }: CostReport): Row[] {
  const rows: Row[] = nodes.slice(0, MOST_NODES).map(({ path, typeName, ...rest }) => ({
    ...rest,
    key: `/${path}`,
    name: path === "" ? "Root" : path.replaceAll("/", " › "),
    detail: typeName,
  }));
  rows.push({ ...shared, key: "shared", name: "No node", detail: "Matrices and upkeep" });
  rows.sort((a, b) => wholeOf(b) - wholeOf(a));
  const others = nodes.slice(MOST_NODES);
  if (others.length === 0) return rows;
  const sum = (part: keyof Cost) => others.reduce((soFar, each) => soFar + each[part], 0);
  const detail = `${others.length.toLocaleString("en")} more`;
  return [...rows, { key: "others", name: "Other nodes", detail, logic: sum("logic"), pose: sum("pose") }];
}

function reveal(node: NodeId) {
  if (node === ROOT_ID) enterContainer(node);
  else if (currentModel().nodes.has(node)) revealNode(node);
}

export function CostRanking({ cost }: { readonly cost: CostReport }) {
  // Rows keep their places under the pointer, so that a click lands on the one that it was aimed at.
  const [heldOrder, holdOrder] = useState<readonly string[]>();
  const rows = rowsOf(cost);
  if (heldOrder) {
    const placeOf = ({ key }: Row) => (heldOrder.includes(key) ? heldOrder.indexOf(key) : heldOrder.length);
    rows.sort((a, b) => placeOf(a) - placeOf(b));
  }
  const longest = Math.max(...rows.map(wholeOf)) || 1;
  const whole = wholeOf(cost) || 1;
  return (
    <ol
      className="cost-ranking"
      aria-label="Nodes, the dearest first"
      onPointerEnter={() => holdOrder(rows.map(({ key }) => key))}
      onPointerLeave={() => holdOrder(undefined)}
    >
      {rows.map((row) => {
        const { key, name, detail, node, logic, pose } = row;
        const title = `${name}: logic ${formatMicroseconds(logic)}, pose ${formatMicroseconds(pose)}`;
        const cells = (
          <>
            <span className="truncate">
              <strong>{name}</strong> {detail}
            </span>
            <span className="cost-bar" aria-hidden>
              <span data-part="logic" style={{ width: `${(100 * logic) / longest}%` }} />
              <span data-part="pose" style={{ width: `${(100 * pose) / longest}%` }} />
            </span>
            <span>{formatMicroseconds(wholeOf(row))}</span>
            <span>{Math.round((100 * wholeOf(row)) / whole)}%</span>
          </>
        );
        return (
          <li key={key} title={title}>
            {node === undefined ? (
              <div className="cost-row">{cells}</div>
            ) : (
              <button type="button" className="cost-row" onClick={() => reveal(node)}>
                {cells}
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}

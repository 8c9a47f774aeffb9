import { useOpened } from "../../../state/opened.ts";
import { BodyGizmos } from "./body-gizmos.tsx";
import { RagdollPointer } from "./ragdoll-pointer.tsx";
import "./ragdoll.css";

/** The ragdoll's part of the overlay. */
export function RagdollMarks() {
  const body = useOpened(({ ragdoll }) => ragdoll?.body);
  return (
    <>
      <RagdollPointer />
      {body !== undefined && <BodyGizmos key={body} joint={body} />}
    </>
  );
}

import { inspectRagdoll, messageOf } from "@animgraph/runtime/authoring";
import { notify, withdrawNotice } from "../ui/notices.ts";
import { physicsStore } from "./world/physics-store.ts";
import type { Project } from "./project/project.ts";

const FAILURE = "The physics engine could not be loaded";

/** Fetches Havok, unless it is here or on its way. It tells the user of a failure. */
export async function loadPhysics(): Promise<void> {
  if (["loading", "ready"].includes(physicsStore.getState().status)) return;
  withdrawNotice(FAILURE);
  physicsStore.setState({ status: "loading" });
  try {
    const { startHavok } = await import("./havok/havok-world.ts");
    physicsStore.setState({ status: "ready", createWorld: await startHavok() });
  } catch (error) {
    physicsStore.setState({ status: "failed" });
    const lines = [
      messageOf(error),
      "The graph plays on without its ragdoll. Check your connection, and try again or reload the page.",
    ];
    notify({ severity: "error", title: FAILURE, lines, action: { label: "Try again", run: () => void loadPhysics() } });
  }
}

/** Havok is a large download, so it waits until a project has something to simulate. Returns what stops the waiting. */
export function loadPhysicsOnDemand({ player }: Project): () => void {
  function check() {
    if (physicsStore.getState().status === "unused" && inspectRagdoll(player.source.instance)) void loadPhysics();
  }
  check();
  return player.store.subscribe(check);
}

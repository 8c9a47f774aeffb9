import { createStore } from "zustand/vanilla";

/** Whether the browser may delete what is stored, as Safari does after seven days without a visit. */
export const evictionStore = createStore(() => ({ mayEvict: false }));

let hasAsked = false;

/** Asks the browser to keep the site's data. Firefox passes the question to the user, so it is put once. */
export async function requestPersistence(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  // A page that is served over plain HTTP has no `navigator.storage`.
  const isGranted = (call: "persisted" | "persist") => navigator.storage?.[call]().catch(() => false);
  if (await isGranted("persisted")) return;
  // The user may never answer.
  evictionStore.setState({ mayEvict: true });
  evictionStore.setState({ mayEvict: !(await isGranted("persist")) });
}

export { player } from "./player.ts";
export { playerStore } from "./store.ts";

import { load } from "./load.js";

const { graph } = await load("hero graph.animgraph.json");
window.game = { graph, heroes: [graph.createInstance(), graph.createInstance()] };

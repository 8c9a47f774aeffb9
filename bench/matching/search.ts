// oxlint-disable no-restricted-imports -- The search has no public call, so this reads the runtime's source.
import { controllers } from "../../runtime/src/controllers.ts";
import { compileLinked } from "../../runtime/src/load/index.ts";
import { matchers } from "../../runtime/src/nodes/sources/matching/matcher.ts";
import { BARRED, FEATURE_COUNT, SearchIndex } from "../../runtime/src/nodes/sources/matching/search-index.ts";
import { Allocations } from "../../runtime/src/pose/allocations.ts";
import type { Comparison } from "../calls/comparisons.ts";
import { PlainSearch } from "./plain-search.ts";
import { HOLD_FRAMES, NODE, sticks, type Takes } from "./takes.ts";

const ROWS = 100_000;

/** The takes' own rows, repeated a little larger or smaller up to `ROWS`, and the queries of a steered character. */
export function searches({ document, rig, files }: Takes): Comparison {
  const graph = compileLinked(document, rig, { files, nodes: controllers });
  const { index: source } = matchers.get(graph.program.registry.world)!.get(NODE)!.parts.database;
  const features = new Int16Array(ROWS * FEATURE_COUNT).map((_, at) => {
    const row = Math.floor(at / FEATURE_COUNT);
    const scale = 1 + 0.08 * Math.sin(Math.floor(row / source.rows) * (1 + (at % FEATURE_COUNT)));
    return Math.max(-3000, Math.min(3000, scale * source.feature(row % source.rows, at % FEATURE_COUNT)));
  });
  const hero = graph.createInstance();
  const queries = sticks.flatMap((stick) =>
    Array.from({ length: HOLD_FRAMES / 10 }, () => {
      hero.set("velocity", stick);
      hero.update(10 / 60);
      return source.query.slice();
    }),
  );
  const [index, plain] = [new SearchIndex(features, new Allocations()), new PlainSearch(features, FEATURE_COUNT)];
  const biases = index.addBiases(new Int32Array(ROWS));
  const inKernel = (query: Int16Array) => (index.query.set(query), index.search(biases, BARRED));
  if (queries.some((query) => inKernel(query) !== plain.search(query, BARRED))) throw new Error("The searches differ.");
  const each = (search: (query: Int16Array) => number) => () => {
    for (const query of queries) search(query);
  };
  return {
    name: `${queries.length} searches of 100,000 frames, against plain JavaScript`,
    call: each(inKernel),
    against: each((query) => plain.search(query, BARRED)),
    target: 0.1,
  };
}

import { useFrame } from "@react-three/fiber";
import { type RefObject, use, useLayoutEffect, useState } from "react";
import type { Object3D } from "three";
import type { Instance } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { type AssetOptions, type Assets, assetsOf, forgetAssets, type GraphInput } from "./assets.ts";
import { Character, type CharacterModel } from "./character.ts";

/** The first frame after a hidden tab can last minutes. */
const LONGEST_STEP = 0.25;

/** The options of `useAnimGraph`. Its callbacks may be new in every render. */
export interface AnimGraphOptions extends AssetOptions {
  /** Your own tree of the model's bones and meshes, or a ref to it, to bind in place of a clone. */
  readonly root?: Object3D | RefObject<Object3D | null>;
  /** Varies the character's random choices. It is read once. */
  readonly seed?: number;
  /** Holds the pose, and calls neither callback. */
  readonly paused?: boolean;
  /** Whether root motion moves `model.root`: true by default. Turn it off when physics or your own code does that. */
  readonly rootMotion?: boolean;
  /** Called in each frame before the update, to set parameters. */
  readonly beforeUpdate?: (seconds: number) => void;
  /** Called after the update and before the pose is applied, to read events and to move the character. */
  readonly afterUpdate?: (seconds: number) => void;
}

/** What `useAnimGraph` returns. Both members last as long as the component, its graph and its model. */
export interface AnimGraphCharacter<Names extends GraphNames = GraphNames> {
  readonly instance: Instance<Names>;
  readonly model: CharacterModel;
}

/** The character is state, and not a memo, because React drops memos when a component's file is saved. */
function useCharacter(assets: Assets, { root, seed = 0 }: AnimGraphOptions): Character {
  const [characters] = useState(() => new WeakMap<Assets, Character>());
  const known = characters.get(assets);
  if (known && known.given === root) return known;
  const character = new Character(known?.instance ?? assets.graph.createInstance({ seed }), assets.gltf, root);
  characters.set(assets, character);
  return character;
}

/**
 * Plays a graph on a clone of its character, inside a `Canvas`. It suspends while they load, and throws a `LoadError`
 * to the nearest error boundary. Components that name one address share one load. In each frame it updates the
 * instance, by a quarter of a second at most, and applies its root motion and pose. A development build also swaps in
 * the graph's file whenever that is saved. There is nothing to dispose.
 *
 * @example
 * function Guard({ speed }: { speed: number }) {
 *   const { instance, model } = useAnimGraph("/guard.animgraph.json");
 *   useEffect(() => instance.set("speed", speed), [instance, speed]);
 *   return <primitive object={model.root} />;
 * }
 */
export function useAnimGraph<Names extends GraphNames = GraphNames>(
  graph: GraphInput<Names>,
  options: AnimGraphOptions = {},
): AnimGraphCharacter<Names> {
  const { paused = false, rootMotion = true, beforeUpdate, afterUpdate } = options;
  const character = useCharacter(use(assetsOf(graph, options)), options);
  const { instance } = character;

  useLayoutEffect(() => {
    character.applyPose();
    return () => character.release();
  }, [character]);
  // Under StrictMode, saving a component's file makes its memos anew, such as a clone, and runs no effect that has a list.
  useLayoutEffect(() => character.releaseIfReplaced());

  useFrame((_state, seconds) => {
    if (paused) character.applyPose();
    // Each case passes on a number that it was given, since a computed one would be garbage.
    else if (seconds > LONGEST_STEP) step(LONGEST_STEP);
    else if (seconds >= 0) step(seconds);
  });

  function step(seconds: number): void {
    beforeUpdate?.(seconds);
    instance.update(seconds);
    if (rootMotion) character.applyRootMotion();
    afterUpdate?.(seconds);
    character.applyPose();
  }

  return { instance: instance as Instance<Names>, model: character };
}

/** Starts to load a graph and its character before any component needs them. */
export function preloadAnimGraph(graph: GraphInput, options: AssetOptions = {}): void {
  void assetsOf(graph, options);
}

/**
 * Forgets a graph and the model that was loaded for it, so that their memory goes with their last character. It also
 * forgets a failure. A component that asks for the graph afterwards loads it again, and starts a new character.
 */
export function clearAnimGraph(graph: GraphInput): void {
  forgetAssets(graph);
}

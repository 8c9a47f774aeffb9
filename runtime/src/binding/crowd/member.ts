import type { Instance } from "../../graph/instance/instance.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import type { EngineGround } from "../engine-binding.ts";
import { type EngineVector, EngineWorld, type Tuple } from "../engine-world.ts";
import type { Point } from "./placements.ts";
import type { Scheduled } from "./pose-schedule.ts";

/** What a member needs of its engine. */
export interface MemberKit<Vector, Color> {
  /** -1 where the engine's X is the opposite of glTF's, as in a left-handed scene. */
  readonly xSign: number;
  makeVector(): Vector;
  makeTint(): Color;
}

export class Member<Names extends GraphNames, Vector extends Point & EngineVector, Color> implements Scheduled {
  readonly instance: Instance<Names>;
  readonly position: Vector;
  readonly tint: Color;
  heading = 0;
  scale = 1;
  travels = true;
  followsGround = true;
  altitude = 0;
  groundX = Number.NaN;
  groundY = Number.NaN;
  groundZ = Number.NaN;
  /** Its place in the crowd's list. */
  index: number;
  /** The cell of the sheet that held its pose when the last frame was drawn, or -1 if it was not drawn. */
  drawnCell = -1;
  facing = 0;
  sine = 0;
  cosine = 1;
  interval = 0;
  phase = 0;
  waited = 0;
  private readonly kit: MemberKit<Vector, Color>;
  /** Made at first need, since most crowds have no controllers. */
  private world: EngineWorld | undefined = undefined;

  constructor(instance: Instance<Names>, kit: MemberKit<Vector, Color>, index: number) {
    this.instance = instance;
    this.position = kit.makeVector();
    this.tint = kit.makeTint();
    this.index = index;
    this.kit = kit;
  }

  setWorld(parameter: string, value: Tuple): void {
    this.engineWorld().set(parameter, value);
  }

  setGround(query: EngineGround<Vector> | undefined): void {
    this.instance.ground = query && this.engineWorld().adapt(query, () => this.kit.makeVector());
  }

  private engineWorld(): EngineWorld {
    return (this.world ??= new EngineWorld(this.instance, this.kit.xSign));
  }
}

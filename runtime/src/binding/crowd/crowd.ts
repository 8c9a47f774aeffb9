import { quote } from "../../format/diagnostics.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import type { InstanceOptions } from "../../graph/instance/options.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import type { EngineGround } from "../engine-binding.ts";
import type { EngineVector } from "../engine-world.ts";
import type { EngineCrowd, EngineCrowdMember } from "./engine-crowd.ts";
import { Frustum } from "./frustum.ts";
import { LooseBox } from "./loose-box.ts";
import { Member, type MemberKit } from "./member.ts";
import type { Placements, Point, Rgb } from "./placements.ts";
import type { PoseSchedule, View } from "./pose-schedule.ts";
import type { PoseSheet } from "./pose-sheet.ts";
import { Reach, type Shape } from "./reach.ts";
import { Terrain } from "./terrain.ts";

/** The members that a frame draws. */
export interface DrawList {
  /**
   * Poses and adds those that a view sees and the update's camera did not. The list only grows until the next update, so
   * the passes that a GPU has yet to run are not disturbed.
   */
  reveal(view: View): void;
}

/** What an engine does for a crowd. */
export interface CrowdDriver<Vector, Color, Mesh, Camera> extends MemberKit<Vector, Color> {
  readonly meshes: readonly Mesh[];
  readonly sheet: PoseSheet;
  readonly placements: Placements;
  /** To be told of each view that is about to draw the meshes: another camera's, a mirror's or a shadow map's. */
  drawList: DrawList | undefined;
  shapes(): Shape[];
  /** Valid until the next call. */
  viewOf(camera: Camera): View;
  /** Draws the placements and the sheet as they are now. */
  show(): void;
  /** A box around all members, in world space. */
  setBounds(low: Float64Array, high: Float64Array): void;
  dispose(): void;
}

/** One pose in so many is measured against the radius, or about one per update in a smaller crowd. */
const POSES_PER_MEASURE = 251;

function refuseDisposed(): never {
  throw new Error("This crowd was disposed. Call createCrowd again.");
}

function refuseStep(dt: unknown): never {
  throw new RangeError(`A crowd cannot step by ${quote(dt)}. Pass the seconds since the last update, 0 or more.`);
}

function refuseDisposedMember(cell: number): never {
  throw new Error(`The instance of members[${cell}] was disposed. Call crowd.remove(member), which disposes it.`);
}

/** The part of a crowd that is the same in every engine. */
export class InstancedCrowd<
  Names extends GraphNames,
  Vector extends Point & EngineVector,
  Color extends Rgb,
  Mesh,
  Camera,
> implements EngineCrowd<Names, Vector, Color, Mesh, Camera>, DrawList
{
  readonly meshes: readonly Mesh[];
  readonly members: Member<Names, Vector, Color>[] = [];
  readonly capacity: number;
  posedCount = 0;
  private readonly graph: Graph<Names>;
  private readonly schedule: PoseSchedule;
  private driver: CrowdDriver<Vector, Color, Mesh, Camera> | undefined;
  private readonly reach: Reach;
  private readonly frustum = new Frustum();
  private readonly box = new LooseBox();
  /** For each cell, its member's bounding sphere at the last update. */
  private readonly spheres: Float64Array;
  /** For each cell, its member while that is not drawn. */
  private readonly culled: (Member<Names, Vector, Color> | undefined)[] = [];
  private culledCount = 0;
  private posesToMeasure = 0;
  private terrain: Terrain<Vector> | undefined = undefined;

  constructor(graph: Graph<Names>, schedule: PoseSchedule, driver: CrowdDriver<Vector, Color, Mesh, Camera>) {
    this.graph = graph;
    this.schedule = schedule;
    this.driver = driver;
    this.meshes = driver.meshes;
    this.capacity = driver.sheet.capacity;
    this.reach = new Reach(graph.rig, driver.shapes(), schedule.radius);
    this.reach.include(graph);
    this.spheres = new Float64Array(4 * this.capacity);
    driver.drawList = this;
  }

  add(options?: InstanceOptions): EngineCrowdMember<Names, Vector, Color> {
    const driver = this.driver ?? refuseDisposed();
    const { members, capacity } = this;
    if (members.length === capacity) {
      throw new RangeError(`The crowd is full at ${capacity}. Remove a member, or give createCrowd a larger capacity.`);
    }
    const member = new Member(this.graph.createInstance(options), driver, members.length);
    if (this.terrain) member.setGround(this.terrain.query);
    members.push(member);
    return member;
  }

  setGround(query: EngineGround<Vector> | undefined): void {
    const driver = this.driver ?? refuseDisposed();
    if (query !== undefined && typeof query !== "function")
      throw new TypeError(`The ground cannot be ${quote(query)}. Pass a function that casts a ray, or undefined.`);
    this.terrain = query && new Terrain(query, driver);
    for (const member of this.members) {
      member.setGround(query);
      member.groundY = Number.NaN;
    }
  }

  remove(given: EngineCrowdMember<Names, Vector, Color>): void {
    if (!this.driver) refuseDisposed();
    const { members, schedule } = this;
    const member = members[(given as Partial<Member<Names, Vector, Color>> | undefined)?.index ?? -1];
    if (!member || member !== given)
      throw new Error("This member is not in the crowd. Pass what its add() returned, once.");
    const last = members.pop()!;
    schedule.release(member);
    member.instance.dispose();
    if (last === member) return;
    last.index = member.index;
    members[last.index] = last;
  }

  update(dt: number, camera?: Camera | null): void {
    const driver = this.driver ?? refuseDisposed();
    const { members, schedule, frustum, reach, box, spheres, culled, terrain } = this;
    const { placements } = driver;
    if (!(Number.isFinite(dt) && dt >= 0)) refuseStep(dt);
    for (let cell = 0; cell < members.length; cell++)
      if (members[cell]!.instance.isDisposed) refuseDisposedMember(cell);
    const view = camera ? driver.viewOf(camera) : undefined;
    schedule.begin(view);
    if (view) frustum.set(view.viewProjection);
    placements.clear();
    if (this.culledCount > 0) culled.fill(undefined);
    this.posedCount = this.culledCount = 0;
    while (culled.length < members.length) culled.push(undefined);
    let { graph } = this;
    for (let cell = 0; cell < members.length; cell++) {
      const member = members[cell]!;
      const { instance, position } = member;
      // Hot reload may have changed its size.
      if (instance.graph !== graph) reach.include((graph = instance.graph));
      const hasControllers = graph.program.registry.world.isUsed;
      if (hasControllers) placements.inform(instance, member);
      instance.update(dt);
      if (member.travels) placements.move(member, instance.rootMotion);
      if (member.followsGround) terrain?.stand(member, reach);
      if (hasControllers) placements.inform(instance, member);
      // Its cell holds an old pose, or another's.
      if (member.drawnCell !== cell) schedule.release(member);
      member.drawnCell = -1;
      const at = 4 * cell;
      spheres[at] = position.x;
      spheres[at + 1] = position.y;
      spheres[at + 2] = position.z;
      spheres[at + 3] = reach.radius * member.scale;
      box.include(spheres, at);
      if (!view || frustum.sees(spheres, at, view.lights, view.lightCount)) this.draw(driver, member, cell);
      else {
        culled[cell] = member;
        this.culledCount++;
      }
    }
    // A light may have moved by the time that this camera draws.
    if (view?.lightCount) frustum.forget();
    if (box.refit()) driver.setBounds(box.low, box.high);
    driver.show();
  }

  reveal({ viewProjection, lights, lightCount }: View): void {
    const { driver, frustum, spheres, culled, culledCount } = this;
    if (!driver || culledCount === 0 || !frustum.set(viewProjection)) return;
    for (let cell = 0; cell < culled.length; cell++) {
      const member = culled[cell];
      if (!member || !frustum.sees(spheres, 4 * cell, lights, lightCount) || member.instance.isDisposed) continue;
      culled[cell] = undefined;
      this.culledCount--;
      this.draw(driver, member, cell);
    }
    if (this.culledCount < culledCount) driver.show();
  }

  dispose(): void {
    for (const { instance } of this.members.splice(0)) instance.dispose();
    this.culled.length = 0;
    this.driver?.dispose();
    this.driver = undefined;
  }

  private draw(
    { sheet, placements }: CrowdDriver<Vector, Color, Mesh, Camera>,
    member: Member<Names, Vector, Color>,
    cell: number,
  ): void {
    if (this.schedule.isDue(member)) {
      sheet.write(member.instance, cell);
      this.posedCount++;
      if (--this.posesToMeasure <= 0) {
        // Out of step with the list, so that each member gets its turn.
        this.posesToMeasure = Math.min(POSES_PER_MEASURE, this.members.length + 1);
        this.reach.observe(member.instance);
      }
    }
    placements.add(member, cell);
    member.drawnCell = cell;
  }
}

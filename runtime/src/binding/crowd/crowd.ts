import { quote } from "../../format/diagnostics.ts";
import type { Graph, Instance, InstanceOptions } from "../../graph/instance/instance.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import type { EngineCrowd, EngineCrowdMember } from "./engine-crowd.ts";
import type { Placements, Point, Rgb } from "./placements.ts";
import type { PoseSchedule, Scheduled, View } from "./pose-schedule.ts";
import type { PoseSheet } from "./pose-sheet.ts";

/** What an engine does for a crowd. */
export interface CrowdDriver<Vector, Color, Mesh, Camera> {
  readonly meshes: readonly Mesh[];
  readonly sheet: PoseSheet;
  readonly placements: Placements;
  makePosition(): Vector;
  makeTint(): Color;
  /** Valid until the next call. */
  viewOf(camera: Camera): View;
  /** Draws the placements from now on. Only so many rows at the top of the sheet have changed. */
  show(changedRows: number): void;
  dispose(): void;
}

class Member<Names extends GraphNames, Vector extends Point, Color> implements Scheduled {
  readonly instance: Instance<Names>;
  readonly position: Vector;
  readonly tint: Color;
  heading = 0;
  scale = 1;
  travels = true;
  /** Its index in the crowd, and its cell in the sheet. */
  cell: number;
  interval = 0;
  phase = 0;
  waited = 0;

  constructor(instance: Instance<Names>, position: Vector, tint: Color, cell: number) {
    this.instance = instance;
    this.position = position;
    this.tint = tint;
    this.cell = cell;
  }
}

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
export class InstancedCrowd<Names extends GraphNames, Vector extends Point, Color extends Rgb, Mesh, Camera>
  implements EngineCrowd<Names, Vector, Color, Mesh, Camera>
{
  readonly meshes: readonly Mesh[];
  readonly members: Member<Names, Vector, Color>[] = [];
  readonly capacity: number;
  posedCount = 0;
  private readonly graph: Graph<Names>;
  private readonly schedule: PoseSchedule;
  private driver: CrowdDriver<Vector, Color, Mesh, Camera> | undefined;

  constructor(graph: Graph<Names>, schedule: PoseSchedule, driver: CrowdDriver<Vector, Color, Mesh, Camera>) {
    this.graph = graph;
    this.schedule = schedule;
    this.driver = driver;
    this.meshes = driver.meshes;
    this.capacity = driver.sheet.capacity;
  }

  add(options?: InstanceOptions): EngineCrowdMember<Names, Vector, Color> {
    const driver = this.driver ?? refuseDisposed();
    const { members, capacity } = this;
    if (members.length === capacity) {
      throw new RangeError(`The crowd is full at ${capacity}. Remove a member, or give createCrowd a larger capacity.`);
    }
    const member = new Member(
      this.graph.createInstance(options),
      driver.makePosition(),
      driver.makeTint(),
      members.length,
    );
    members.push(member);
    return member;
  }

  remove(given: EngineCrowdMember<Names, Vector, Color>): void {
    if (!this.driver) refuseDisposed();
    const { members, schedule } = this;
    const member = members[(given as Partial<Member<Names, Vector, Color>> | undefined)?.cell ?? -1];
    if (!member || member !== given)
      throw new Error("This member is not in the crowd. Pass what its add() returned, once.");
    const last = members.pop()!;
    schedule.release(member);
    member.instance.dispose();
    if (last === member) return;
    last.cell = member.cell;
    members[last.cell] = last;
    // Its new cell holds another's pose.
    schedule.release(last);
  }

  update(dt: number, camera?: Camera | null): void {
    const driver = this.driver ?? refuseDisposed();
    const { members, schedule } = this;
    const { sheet, placements } = driver;
    if (!(Number.isFinite(dt) && dt >= 0)) refuseStep(dt);
    for (let cell = 0; cell < members.length; cell++)
      if (members[cell]!.instance.isDisposed) refuseDisposedMember(cell);
    schedule.begin(camera ? driver.viewOf(camera) : undefined);
    placements.clear();
    let posedCount = 0;
    let changedCells = 0;
    for (let cell = 0; cell < members.length; cell++) {
      const member = members[cell]!;
      placements.inform(member.instance, member);
      member.instance.update(dt);
      if (member.travels) placements.move(member, member.instance.rootMotion);
      placements.inform(member.instance, member);
      placements.add(member);
      if (!schedule.isDue(member)) continue;
      sheet.write(member.instance, cell);
      posedCount++;
      changedCells = cell + 1;
    }
    this.posedCount = posedCount;
    driver.show(Math.ceil(changedCells / sheet.columns) | 0);
  }

  dispose(): void {
    for (const { instance } of this.members.splice(0)) instance.dispose();
    this.driver?.dispose();
    this.driver = undefined;
  }
}

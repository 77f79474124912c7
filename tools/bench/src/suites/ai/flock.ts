import { createFlock, type Flock } from '@zfx/ai';
import { AlignmentBehavior, CellSpacePartitioning, CohesionBehavior } from 'yuka';
import { EntityManager, SeparationBehavior, Vector3, Vehicle, type GameEntity } from 'yuka';
import { timeInTurns } from '../../measure.js';
import { costResult, type Result } from '../../result.js';
import { seededRandom } from '../rays/random.js';

const AGENTS = 2000;
const STEP = 1 / 60;
const RADIUS = 2;
const MAX_SPEED = 4;
/** Agents in a cubic metre, which gives each about nine neighbours. */
const DENSITY = 0.3;
/** Yuka cuts forces off in the order of its behaviours, so neither side is limited. */
const UNLIMITED = 1e9;
/** Metres a second, each second. Our velocities have 24 bits, and are divided by the step here. */
const TOLERANCE = 1e-3;
const CELLS_TRIED = [3, 4, 5, 6, 7, 8, 10];

const sideOf = (count: number): number => Math.cbrt(count / DENSITY);
/** The box wraps around, which keeps the density. */
const wrap = (at: number, side: number): number =>
  at > side / 2 ? at - side : at < -side / 2 ? at + side : at;

function ourFlock(count: number): { flock: Flock; step: () => void } {
  const random = seededRandom(8);
  const side = sideOf(count);
  const spread = (size: number): number[] => [0, 0, 0].map(() => random(-size / 2, size / 2));
  const limits = { maxSpeed: MAX_SPEED, maxAcceleration: UNLIMITED };
  const flock = createFlock({ capacity: count, radius: RADIUS, ...limits });
  for (let i = 0; i < count; i++) flock.add(spread(side), spread(MAX_SPEED / 2));
  const step = (): void => {
    flock.step(STEP);
    const { positions } = flock;
    for (let i = 0; i < positions.length; i++) positions[i] = wrap(positions[i], side);
  };
  return { flock, step };
}

/** Yuka's manager takes cell 0 for none, and adds its entities again in every step. This spares it. */
class Cells extends CellSpacePartitioning {
  override updateEntity(entity: GameEntity, index = -1): number {
    return super.updateEntity(entity, index < 0 ? -1 : index - 1) + 1;
  }
}

function yukaFlock(cells: number): {
  manager: EntityManager;
  vehicles: Vehicle[];
  step: () => void;
} {
  const { positions, velocities } = ourFlock(AGENTS).flock;
  const side = sideOf(AGENTS);
  const manager = new EntityManager();
  manager.spatialIndex = new Cells(side, side, side, cells, cells, cells);
  const behaviours = [new SeparationBehavior(), new AlignmentBehavior(), new CohesionBehavior()];
  const vehicles = Array.from({ length: AGENTS }, (_, i) => {
    const vehicle = Object.assign(new Vehicle(), { maxSpeed: MAX_SPEED, maxForce: UNLIMITED });
    vehicle.position.set(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
    vehicle.velocity.set(velocities[3 * i], velocities[3 * i + 1], velocities[3 * i + 2]);
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = RADIUS;
    for (const behaviour of behaviours) vehicle.steering.add(behaviour);
    manager.add(vehicle);
    return vehicle;
  });
  // Fills the cells.
  manager.update(0);
  for (const vehicle of vehicles) vehicle.lookAt(vehicle.position.clone().add(vehicle.velocity));
  const step = (): void => {
    manager.update(STEP);
    for (const { position: at } of vehicles)
      at.set(wrap(at.x, side), wrap(at.y, side), wrap(at.z, side));
  };
  return { manager, vehicles, step };
}

/** Yuka moves each agent before it looks at the next, so forces are compared and not paths. */
function checkSameForces(cells: number): void {
  const { manager, vehicles } = yukaFlock(cells);
  const { flock } = ourFlock(AGENTS);
  flock.step(STEP);
  vehicles.forEach((vehicle, i) => {
    manager.updateNeighborhood(vehicle);
    const theirs = vehicle.steering.calculate(STEP, new Vector3());
    const [x, y, z] = flock.agent(i).velocity;
    const ours = new Vector3(x, y, z).sub(vehicle.velocity).divideScalar(STEP);
    if (!(ours.distanceTo(theirs) < TOLERANCE))
      throw new Error(`Agent ${i} is steered ${ours.distanceTo(theirs)} m/s² unlike yuka's.`);
  });
}

function quickestCells(): number {
  const rivals = Object.fromEntries(CELLS_TRIED.map((cells) => [cells, yukaFlock(cells).step]));
  const times = timeInTurns(rivals, { rounds: 9, warmUpRounds: 3 });
  return CELLS_TRIED.reduce((best, cells) => (times[cells] < times[best] ? cells : best));
}

/** In processor time, as a busy machine interrupts a long step more often than a short one. */
function growth(): number {
  const sizes = [AGENTS, 10 * AGENTS].map((count) => ({ step: ourFlock(count).step, spent: 0 }));
  for (let round = -30; round < 100; round++) {
    for (const size of sizes) {
      const before = process.cpuUsage();
      size.step();
      const { user, system } = process.cpuUsage(before);
      if (round >= 0) size.spent += user + system;
    }
  }
  return sizes[1].spent / sizes[0].spent;
}

export function flockRows(): Result[] {
  const cells = quickestCells();
  checkSameForces(cells);
  const pace = { rounds: 101, warmUpRounds: 30 };
  const times = timeInTurns({ ours: ourFlock(AGENTS).step, yuka: yukaFlock(cells).step }, pace);
  return [
    costResult({
      name: '2,000 flocking agents, one step',
      unit: 'ms',
      ours: times.ours,
      peer: times.yuka,
      peerName: `yuka with ${cells}³ cells, its quickest`,
      target: 5,
    }),
    costResult({
      name: 'Cost of ten times the agents at the same density',
      unit: 'times',
      ours: growth(),
      peer: 12,
      peerName: 'budget',
      target: 1,
    }),
  ];
}

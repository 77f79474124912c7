import { readLevel } from '@zfx/level/read';
import { teleportCharacter } from '@zfx/movement';
import { loadBots } from '../../src/bots/index.js';
import { createMatch } from '../../src/index.js';

/** A brush between two corners, in metres with Y up. */
export function box([x0, y0, z0], [x1, y1, z1], texture = 'wall') {
  const [a, b, c, d, e, f] = [x0, -z1, y0, x1, -z0, y1].map((metres) => 32 * metres);
  const faces = [
    [a, b, c, a, b + 1, c, a, b, c + 1],
    [a, b, c, a, b, c + 1, a + 1, b, c],
    [a, b, c, a + 1, b, c, a, b + 1, c],
    [d, e, f, d, e + 1, f, d + 1, e, f],
    [d, e, f, d + 1, e, f, d, e, f + 1],
    [d, e, f, d, e, f + 1, d, e + 1, f],
  ];
  const points = (face) => [0, 3, 6].map((i) => `( ${face.slice(i, i + 3).join(' ')} )`).join(' ');
  return `{\n${faces.map((face) => `${points(face)} ${texture} 0 0 0 1 1`).join('\n')}\n}`;
}

export const thing = (name, [x, y, z]) =>
  `{\n"classname" "${name}"\n"origin" "${32 * x} ${-32 * z} ${32 * y}"\n}`;

export async function levelOf(brushes, things) {
  const text = `{\n"classname" "worldspawn"\n${brushes.join('\n')}\n}\n${things.join('\n')}`;
  return (await readLevel(new TextEncoder().encode(text), { file: 'test.map' })).document;
}

/** A hall of 32 by 20 m. A pool of lava lies in its east half, and a sealed cell beyond its west wall. */
export const hall = await levelOf(
  [
    box([-22, -3, -10], [6, 0, 10]),
    box([11, -3, -10], [16, 0, 10]),
    box([6, -3, -10], [11, 0, -5]),
    box([6, -3, 5], [11, 0, 10]),
    box([6, -4, -5], [11, -3, 5]),
    box([6, -3, -5], [11, -0.5, 5], '*lava1'),
    box([-17, 0, -10], [-16, 6, 10]),
    box([16, 0, -10], [17, 6, 10]),
    box([-22, 0, -11], [17, 6, -10]),
    box([-22, 0, 10], [17, 6, 11]),
  ],
  [
    ...[-14, 14].flatMap((x) => [-8, 8].map((z) => thing('info_player_deathmatch', [x, 1, z]))),
    thing('item_ember', [13.5, 0.5, 0]),
    thing('weapon_beam', [-14, 0.5, 0]),
  ],
);
export const bots = await loadBots({ levels: [hall] });

/** Facing east. */
export const EAST = -Math.PI / 2;

/** A match on the hall whose countdown is over. A skill makes a bot, and `null` one who stands. */
export function scene(skills, { factory = bots, teams = [], seed = 1 } = {}) {
  const settings = { mode: teams.length > 0 ? 'team' : 'deathmatch', scoreLimit: 0 };
  const match = createMatch({ level: hall, settings, seed });
  let isAwake = false;
  const brains = [];
  const players = skills.map((skill, index) => {
    const setup = {
      arena: match.arena,
      settings: match.settings,
      skill,
      seed: seed + index,
      index,
    };
    const brain = (brains[index] = skill && factory(setup));
    const bot = brain && { think: (command, view) => isAwake && brain.think(command, view) };
    return match.add({ team: teams[index], bot: bot ?? undefined });
  });
  while (match.progress.phase !== 'playing') match.step();
  match.step();
  return {
    match,
    players,
    brains,
    put(index, position, yaw = EAST) {
      const { state, command } = players[index];
      teleportCharacter(state, position, yaw);
      state.shieldUntil = 0;
      command.yaw = yaw;
    },
    /** Seconds until the condition holds, or Infinity if it does not within the limit. */
    until(condition, limit) {
      isAwake = true;
      for (let tick = 1; tick <= 60 * limit; tick++) {
        match.step();
        if (condition()) return tick / 60;
      }
      return Infinity;
    },
  };
}

import { readMap } from '@zfx/level/map';
import { box, entity } from '../../../../packages/world/test/play.js';

/** Its index among the entities. */
export const DOOR = 1;

/** Two rooms along Z, with a door between them and a start in each that faces it. */
export const TWO_ROOMS = [
  entity(
    'worldspawn',
    {},
    box([-112, -336, -16], [112, 336, 0]),
    box([-112, -336, 128], [112, 336, 144]),
    box([-112, -336, 0], [-96, 336, 128]),
    box([96, -336, 0], [112, 336, 128]),
    box([-96, -336, 0], [96, -320, 128]),
    box([-96, 320, 0], [96, 336, 128]),
  ),
  entity('func_door', { angle: -1, wait: -1, speed: 400 }, box([-96, -8, 0], [96, 8, 128], 'door')),
  entity('info_player_deathmatch', { origin: '0 -256 24', angle: 90 }),
  entity('info_player_deathmatch', { origin: '0 256 24', angle: 270 }),
  entity('light', { origin: '0 -160 96', light: 250 }),
  entity('light', { origin: '0 160 96', light: 250, dynamic: 1, shadows: 1, style: 1 }),
].join('');

export const twoRooms = () => readMap(TWO_ROOMS, { file: 'two-rooms.map' }).document;

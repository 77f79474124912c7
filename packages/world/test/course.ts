import { box, entity } from './play.js';

/** Going north: a door, a lift, a pad, and a teleporter back to the start. */
export const COURSE = [
  entity(
    'func_door',
    { angle: -1, speed: 300, wait: 0.5, target: 'late' },
    box([-64, 96, 0], [64, 112, 128]),
  ),
  entity('func_detail', {}, box([256, 0, 0], [272, 16, 16])),
  entity('func_plat', { height: 64 }, box([-64, 256, 56], [64, 448, 72])),
  entity('trigger_push', { angle: -1, speed: 30 }, box([-64, 600, 0], [64, 632, 8])),
  entity('trigger_teleport', { target: 'start' }, box([-512, 900, 0], [512, 932, 256])),
  entity('info_teleport_destination', { targetname: 'start', origin: '0 -64 0', angle: 90 }),
  entity('trigger_relay', { targetname: 'late', target: 'lamp', delay: 0.7 }),
  entity('light', { targetname: 'lamp', origin: '0 0 64' }),
  entity('func_bobbing', {}, box([128, 0, 64], [192, 64, 72])),
];

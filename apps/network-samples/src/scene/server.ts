import { createAuthority, hostReplication, type ReplicationHost, type Room } from '@zfx/network';
import { bounce, game, glide, PUCK_RADIUS } from './game.js';

/** Runs the rink in a room. */
export function hostScene(room: Room): ReplicationHost {
  const authority = createAuthority(game, {
    update(dt, tick) {
      bots.forEach(({ command }, i) => {
        command.x = Math.cos(tick * dt * (0.9 + 0.3 * i) + 2 * i);
        command.z = Math.sin(tick * dt * 1.2 + 2 * i);
      });
      for (const { avatar, command } of authority.players) glide(avatar!.state, command, { dt });
      // No page predicts this, so a bump shows a correction being smoothed.
      for (const a of authority.entities) {
        for (const b of authority.entities) {
          if (a !== b) bounce(a.state, b.state.x, b.state.z, 2 * PUCK_RADIUS, 1);
        }
      }
    },
  });
  const bots = [-1, -2, -3].map((id) => authority.addPlayer(id));
  for (const bot of bots) authority.spawn('avatar', bot).state.x = 2 * (bot.id + 2);

  return hostReplication(authority, room, {
    onJoin(player) {
      const start = { x: 2 * (player.id % 3) - 2, z: 6, player: player.id };
      Object.assign(authority.spawn('avatar', player).state, start);
    },
  });
}

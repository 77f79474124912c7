import * as net from '../../src/index.js';

const { field } = net;
const place = field.array(field.fixed(-4096, 4096, 1 / 1024), 2);

export const spec = {
  maxEntities: 600,
  command: { x: field.fixed(-1, 1, 1 / 127), aim: field.angle(), use: field.bool() },
  avatar: {
    fields: { position: place, aim: field.angle(), jumps: field.uint(2) },
    ownerFields: { speed: field.fixed(-16, 16, 1 / 256), ammo: field.uint(8) },
    snapOn: 'jumps',
  },
  kinds: { crate: { fields: { position: place, label: field.string(6), heat: field.float32() } } },
  match: { doorOpenedAt: field.uint(31), score: field.int(-9, 999) },
  events: { bang: { serial: field.uint(16) }, note: { text: field.string(20) } },
};
export const game = net.defineReplication(spec);
export const BAD_LINE = { delay: 0.075, jitter: 0.03, loss: 0.05, duplication: 0.02 };

/** A walk along x, whose pace depends on a door that the walker can open. */
export function step(avatar, command, { match, tick, dt }) {
  if (command.use && match.doorOpenedAt === 0) match.doorOpenedAt = tick;
  const top = match.doorOpenedAt > 0 && tick > match.doorOpenedAt + 3 ? 7 : 5;
  avatar.speed += (command.x * top - avatar.speed) * 0.3;
  avatar.position[0] += avatar.speed * dt;
  avatar.aim = command.aim;
}

/** A whole match over the simulator, in virtual time. */
export function createMatch({ update, ...options } = {}) {
  const timeline = net.createVirtualTimeline();
  const server = net.createServer({ timeline, onError() {} });
  const authority = net.createAuthority(game, {
    ...options,
    update(dt, tick) {
      for (const { avatar, command } of authority.players) {
        if (avatar) step(avatar.state, command, { match: authority.match, tick, dt });
      }
      update?.(tick);
    },
  });
  const host = net.hostReplication(authority, server, {
    onJoin: (player) => authority.spawn('avatar', player),
  });
  const seats = [];
  return {
    timeline,
    server,
    authority,
    host,
    join(conditions = { delay: 0.05 }, replicaOptions = {}) {
      const seed = seats.length + 1;
      const line = net.createSimulator(net.createLocalTransport(server), {
        timeline,
        seed,
        conditions,
      });
      const client = net.createClient({ transport: line, timeline });
      const replica = net.createReplica(game, { step, smooth: { position: 2 }, ...replicaOptions });
      const link = net.joinReplication(replica, client);
      const seat = {
        line,
        client,
        replica,
        link,
        hidden: false,
        get player() {
          return authority.players.find(({ id }) => id === client.id);
        },
      };
      seats.push(seat);
      return seat;
    },
    /** `afterFrame` sees what was drawn, and sets the input of the next frame. */
    run(seconds, afterFrame = () => {}, frameRate = 60) {
      for (let frame = 0; frame < seconds * frameRate; frame++) {
        timeline.advance(1 / frameRate);
        for (const { link, hidden } of seats) if (!hidden) link.update();
        afterFrame(frame);
      }
    },
  };
}

/** An authority and one replica, joined by hand. Either hook may drop or keep a packet. */
export function createPair(options = {}, replicaOptions = {}) {
  const authority = net.createAuthority(game, { update() {}, ...options });
  const replica = net.createReplica(game, replicaOptions);
  const pair = {
    authority,
    replica,
    player: authority.addPlayer(1, (bytes) => pair.down(bytes.slice())),
    down: (bytes) => replica.receive(bytes),
    up: (bytes) => pair.player.receive(bytes),
    run(ticks, afterTick = () => {}) {
      for (let i = 0; i < ticks; i++) {
        authority.step();
        const packet = replica.update(authority.tick / 60 + 1e-4);
        if (packet) pair.up(packet.slice());
        afterTick(i);
      }
    },
  };
  return pair;
}

export const statesOf = ({ entities }) =>
  Object.fromEntries(entities.filter((e) => e.kind === 'crate').map((e) => [e.id, e.state]));

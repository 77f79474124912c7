import { describe, expect, it } from 'vitest';
import { createReplica, joinReplication } from '../../src/index.js';
import { codeOf, mutations, seeded } from './fuzz.js';
import { createMatch, createPair, game, statesOf, step } from './match.js';

describe('a bad client', () => {
  it('gains no speed from a clock that runs fast', () => {
    const match = createMatch();
    const [honest, cheat] = [match.join(), match.join()];
    cheat.link.dispose();
    cheat.hidden = true;
    const { client } = cheat;
    const hasty = createReplica(game, { step });
    const link = joinReplication(hasty, {
      on: client.on.bind(client),
      listen: client.listen.bind(client),
      send: client.send.bind(client),
      timeline: { now: () => match.timeline.now() * 3 },
    });
    honest.replica.command.x = hasty.command.x = 1;
    match.run(6, () => link.update());
    const [fair, rushed] = [honest, cheat].map(({ player }) => player.avatar.state.position[0]);
    expect(hasty.counters.commands).toBeGreaterThan(1.5 * honest.replica.counters.commands);
    expect(rushed).toBeGreaterThan(0);
    expect(rushed).toBeLessThan(fair + 0.2);
  });

  it('cannot put NaN or too much into a command', () => {
    const pair = createPair();
    Object.assign(pair.replica.command, { x: 1e9, aim: NaN });
    pair.run(30);
    expect(pair.player.command).toEqual({ x: 1, aim: 0, use: false });
  });

  it('is dropped for garbage, and the others play on', () => {
    const match = createMatch();
    const [good, bad] = [match.join(), match.join()];
    match.run(1);
    bad.client.send(0xfe00, Uint8Array.of(1, 2, 3));
    match.run(1);
    expect(match.authority.players).toEqual([good.player]);
    expect(good.replica.entities.length).toBe(1);
  });

  it('hurts only itself with damaged commands and false acknowledgements', () => {
    const random = seeded(9);
    const pair = createPair();
    const { authority } = pair;
    const crates = Array.from({ length: 8 }, () => authority.spawn('crate'));
    const hostile = authority.addPlayer(2, () => {});
    authority.spawn('avatar', hostile);
    // The hostile one is coded for first, and so fills the records that both share.
    pair.player.remove();
    pair.player = authority.addPlayer(1, (bytes) => pair.replica.receive(bytes));
    const codes = new Set();
    const out = game.createState('crate');
    let round = 0;
    pair.up = (bytes) => {
      pair.player.receive(bytes);
      for (const bad of mutations([bytes], 4 + (round++ % 9))) {
        codes.add(codeOf(() => hostile.receive(bad)));
      }
    };
    pair.run(300, () => {
      for (const { state } of crates) state.position[0] += Math.round(random() * 64) / 64;
      pair.replica.command.x = random();
      authority.rewind(out, crates[0], hostile);
      expect(Math.abs(hostile.command.x)).toBeLessThanOrEqual(1);
      expect(authority.tick - hostile.viewTick).toBeLessThanOrEqual(45);
    });
    pair.run(20);
    expect(codes).toEqual(new Set(['ok', 'network/malformed']));
    expect(statesOf(pair.replica)).toEqual(statesOf(authority));
  });
});

describe('a bad snapshot', () => {
  it('is refused, or read as states within range', () => {
    const pair = createPair();
    const { authority } = pair;
    authority.spawn('avatar', pair.player);
    const packets = [];
    pair.down = (bytes) => (packets.push(bytes), pair.replica.receive(bytes));
    pair.run(12, (tick) => {
      authority.spawn('crate').state.label = 'crate';
      if (tick === 8) authority.entities[2].despawn();
      for (const { state } of authority.entities) state.position[0] += tick;
      authority.emit('note', { text: 'é' });
    });
    const last = packets.pop();
    const victim = createReplica(game, { step });
    const codes = new Set();
    for (const bytes of mutations([last, last, last, packets[0]], 1200)) {
      victim.reset();
      if (!(bytes[0] & 1)) for (const good of packets) victim.receive(good);
      const code = codeOf(() => victim.receive(bytes));
      codes.add(code);
      if (code !== 'ok') victim.receive(last);
      for (const now of [0, 0.1]) victim.update(now);
      const isSound = ({ state }) =>
        Math.abs(state.position[0]) <= 4096 && isFinite(state.heat ?? 0);
      expect(victim.entities.every(isSound)).toBe(true);
    }
    expect(codes).toEqual(new Set(['ok', 'network/malformed', 'network/schema-mismatch']));
  });

  it('closes the client, and the next update says why', () => {
    const match = createMatch();
    const seat = match.join();
    match.run(1);
    match.server.send(seat.client.id, 0xfe00, new Uint8Array(20).fill(1));
    expect(codeOf(() => match.run(1))).toBe('network/schema-mismatch');
    expect(seat.client.state).toBe('closed');
  });
});

import { describe, expect, it } from 'vitest';
import { seeded } from './fuzz.js';
import { BAD_LINE, createMatch, step } from './match.js';

describe('prediction', () => {
  it.each([20, 60, 144])('is right on a bad line at %i frames a second', (frameRate) => {
    const match = createMatch({ tick: 65000 });
    const { replica } = match.join(BAD_LINE);
    const random = seeded(3);
    match.run(3, undefined, frameRate);
    match.run(20, () => (replica.command.x = 2 * random() - 1), frameRate);
    expect(replica.counters.checks).toBeGreaterThan(300);
    expect(replica.counters.corrections / replica.counters.checks).toBeLessThan(0.01);
    expect(replica.time - match.authority.tick).toBeLessThan(11 + 120 / frameRate);
  });

  it('waits out the stalls of a lossy stream, within what the server rewinds', () => {
    const match = createMatch();
    const seat = match.join({ ...BAD_LINE, loss: 0.02, datagrams: false });
    match.run(6);
    const before = seat.player.counters.missingCommands;
    let beyondRewind = 0;
    match.run(15, () => {
      if (
        match.authority.tick - seat.player.viewTick <
        seat.replica.time - seat.replica.viewTick - 4
      )
        beyondRewind++;
    });
    expect(seat.player.counters.missingCommands - before).toBeLessThan(0.08 * 15 * 60);
    expect(beyondRewind).toBe(0);
  });

  it('shows input in the next frame, even one without a tick', () => {
    const match = createMatch();
    const { replica } = match.join(BAD_LINE);
    match.run(2, undefined, 240);
    while (replica.time % 1 > 0.4) match.run(1 / 240, undefined, 240);
    const { commands } = replica.counters;
    replica.command.x = 1;
    match.run(1 / 240, undefined, 240);
    expect(replica.counters.commands).toBe(commands);
    expect(replica.avatar.position[0]).toBeGreaterThan(0);
  });

  it('covers shared state, and runs each tick first only once', () => {
    const match = createMatch();
    const firsts = [];
    const { replica } = match.join(undefined, {
      step(avatar, command, context) {
        if (context.isFirst) firsts.push(context.tick);
        step(avatar, command, context);
      },
    });
    match.run(2);
    Object.assign(replica.command, { x: 1, use: true });
    match.run(2 / 60);
    const predicted = replica.predictedMatch.doorOpenedAt;
    expect(predicted).toBeGreaterThan(match.authority.tick);
    match.run(1, (frame) => (match.authority.match.score = frame));
    expect(match.authority.match.doorOpenedAt).toBe(predicted);
    expect(replica.counters.corrections).toBe(0);
    expect(firsts).toEqual(firsts.map((_, i) => firsts[0] + i));
  });

  it.each([
    ['smooths a small correction', 1, 0, 0.25],
    ['jumps at a large one', 30, 0, 30],
    ['jumps at a teleport', 1, 1, 1],
  ])('%s', (_, distance, jumps, longest) => {
    const match = createMatch();
    const seat = match.join();
    match.run(2);
    Object.assign(seat.player.avatar.state, { position: [distance, 0], jumps });
    const xs = [0];
    match.run(1, () => xs.push(seat.replica.avatar.position[0]));
    expect(Math.max(...xs.slice(1).map((x, i) => x - xs[i]))).toBeCloseTo(longest, 0.9);
    expect(xs.at(-1)).toBeCloseTo(distance, 3);
    expect(seat.replica.counters.corrections).toBe(1);
  });

  it('F22 resyncs after two minutes in a hidden tab, with no burst of ticks or events', () => {
    const match = createMatch({
      update: (tick) => tick % 60 === 0 && match.authority.emit('bang', { serial: 0 }),
    });
    const seat = match.join();
    const { replica } = seat;
    const crate = match.authority.spawn('crate');
    let bangs = 0;
    replica.on('bang', () => bangs++);
    replica.command.x = 1;
    match.run(2);
    seat.hidden = true;
    crate.despawn();
    const before = { ...replica.counters, bangs, x: seat.player.avatar.state.position[0] };
    match.timeline.advance(120);
    expect(seat.player.avatar.state.position[0] - before.x).toBeLessThan(3);
    expect(replica.counters.snapshots - before.snapshots).toBeLessThan(600);
    seat.hidden = false;
    match.run(1 / 60);
    expect(replica.counters.commands - before.commands).toBe(1);
    expect(bangs - before.bangs).toBeLessThanOrEqual(2);
    expect(replica.entity(crate.id)).toBeUndefined();
    match.run(0.5);
    const { corrections } = replica.counters;
    match.run(1, (frame) => (replica.command.x = Math.sin(frame)));
    expect(seat.player.commandMissing).toBe(false);
    expect(replica.counters.corrections).toBe(corrections);
  });

  it.each([0.3, 0.01])('follows the delay when it changes to %f s', (delay) => {
    const match = createMatch();
    const { replica, line } = match.join({ delay: 0.12 });
    const wiggle = (frame) => (replica.command.x = Math.sin(frame));
    match.run(6, wiggle);
    line.conditions.delay = delay;
    match.run(8, wiggle);
    const { corrections, starvedUpdates } = replica.counters;
    match.run(2, wiggle);
    expect(replica.counters).toMatchObject({ corrections, starvedUpdates });
    expect(replica.time - replica.viewTick).toBeLessThan(2 * delay * 60 + 8);
  });
});

describe('interpolation', () => {
  it('is even on a bad line, turns the short way, and does not cross a teleport', () => {
    const match = createMatch({
      update(tick) {
        const jumps = tick < 500 ? 0 : 1;
        Object.assign(bot.state, { position: [tick / 8, 100 * jumps], aim: tick / 5, jumps });
      },
    });
    const bot = match.authority.spawn('avatar');
    const [{ replica }, good] = [match.join(BAD_LINE), match.join({ delay: 0.075 })];
    match.run(4);
    let off = 0;
    const heights = new Set();
    match.run(10, () => {
      const { position, aim } = replica.entity(bot.id).state;
      heights.add(position[1]);
      if (Math.abs(position[0] - replica.viewTick / 8) > 1e-9) off++;
      expect(Math.cos(aim - (position[0] * 8) / 5)).toBeCloseTo(1, 6);
    });
    expect(off).toBeLessThan(15);
    expect([...heights]).toEqual([0, 100]);
    expect(good.replica.viewTick).toBeGreaterThan(replica.viewTick + 1);
  });
});

describe('rewind', () => {
  function shootAtErraticTarget(conditions, options) {
    const random = seeded(5);
    const [seen, found] = [[], []];
    const out = { position: [0, 0] };
    const byTick = new Map();
    const match = createMatch({
      ...options,
      update(tick) {
        for (const { state } of targets) state.position[0] += random() - 0.5;
        const { player } = seat;
        if (!byTick.get(tick) || player.commandMissing) return;
        seen.push(byTick.get(tick));
        found.push(match.authority.rewind(out, targets[0], player) && [...out.position]);
      },
    });
    const targets = Array.from({ length: 12 }, () => match.authority.spawn('avatar'));
    const seat = match.join(conditions, {
      onTick: (tick) => byTick.set(tick, seat.replica.entity(1)?.state.position.slice()),
    });
    match.run(8, undefined, 50);
    return { seen, found };
  }

  it.each([33000, 900])('gives exactly what the screen showed, in %i B/s', (bytesPerSecond) => {
    const { seen, found } = shootAtErraticTarget(BAD_LINE, { bytesPerSecond, maxRewind: 1 });
    expect(seen.length).toBeGreaterThan(350);
    expect(found).toEqual(seen);
  });

  it('goes back no further than its limit, and finds nothing that was hidden', () => {
    const match = createMatch({
      maxRewind: 0.2,
      relevance: (_, entity) => (entity === secret ? 0 : 1),
      update: (tick) => (runner.state.position[0] = tick),
    });
    const { authority } = match;
    const [runner, secret] = [authority.spawn('avatar'), authority.spawn('avatar')];
    const seat = match.join({ delay: 0.25 });
    match.run(4);
    const out = { position: [0, 0] };
    expect(authority.rewind(out, runner, seat.player)).toBe(true);
    expect(Math.abs(out.position[0] - (authority.tick - 12))).toBeLessThan(2);
    expect(authority.rewind(out, secret, seat.player)).toBe(false);
    expect(authority.rewind(out, runner, authority.addPlayer(-1))).toBe(true);
    expect(out.position[0]).toBe(authority.tick);
  });
});

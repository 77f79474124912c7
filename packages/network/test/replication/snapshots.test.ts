import { describe, expect, it } from 'vitest';
import { createAuthority, createReplica, defineReplication, field } from '../../src/index.js';
import { codeOf, seeded } from './fuzz.js';
import { BAD_LINE, createMatch, createPair, game, spec, statesOf } from './match.js';

describe('snapshots', () => {
  it.each([33000, 2400])('never show a wrong state, and settle, in %i B/s', (bytesPerSecond) => {
    const random = seeded(bytesPerSecond);
    const hidden = new Set();
    const past = new Map();
    let churns = true;
    const match = createMatch({
      bytesPerSecond,
      relevance: (_, entity) => (hidden.has(entity) ? 0 : 1 + (entity.id % 3)),
      update() {
        if (!churns) return;
        if (random() < 0.3) past.set(authority.spawn('crate'), new Set(['0']));
        for (const entity of authority.entities.filter(({ kind }) => kind === 'crate')) {
          const roll = random();
          if (roll < 0.005) entity.despawn();
          else if (roll < 0.02 && !hidden.delete(entity)) hidden.add(entity);
          else if (roll > 0.9) entity.state.label = `${Math.floor(random() * 1e6)}`;
          if (entity.id % 2) entity.state.position[1] += 0.25;
          entity.state.heat = entity.id;
          past.get(entity).add(entity.state.label);
        }
      },
    });
    const { authority } = match;
    const shown = new Set();
    const { replica, client } = match.join(
      { ...BAD_LINE, loss: 0.2 },
      { onEnter: (entity) => shown.add(entity), onLeave: (entity) => shown.delete(entity) },
    );
    const wrong = [];
    match.run(8, () => {
      for (const { id, kind, state } of replica.entities) {
        if (kind !== 'crate' || state.heat === 0) continue;
        const known = [...past].some(([e, labels]) => e.id === id && labels.has(state.label));
        if (state.heat !== id || !known) wrong.push(id);
      }
    });
    churns = false;
    match.run(4);
    expect(wrong).toEqual([]);
    expect(client.state).toBe('connected');
    const entities = authority.entities.filter((entity) => !hidden.has(entity));
    expect(entities.length).toBeGreaterThan(15);
    expect(statesOf(replica)).toEqual(statesOf({ entities }));
    expect(shown).toEqual(new Set(replica.entities));
  });

  it('keep to the budget, favour the relevant, and starve none', () => {
    const pair = createPair({ bytesPerSecond: 3000, relevance: (_, { id }) => (id <= 5 ? 16 : 1) });
    const random = seeded(1);
    const crates = Array.from({ length: 100 }, () => pair.authority.spawn('crate'));
    const sizes = [];
    pair.down = (bytes) => (sizes.push(bytes.length), pair.replica.receive(bytes));
    const labels = crates.map(() => new Set());
    pair.run(600, (tick) => {
      for (const [i, { id, state }] of crates.entries()) {
        state.label = `${tick}`;
        state.position[0] = random();
        labels[i].add(pair.replica.entity(id)?.state.label);
      }
    });
    const updates = labels.map(({ size }) => size);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(100);
    expect(Math.min(...updates)).toBeGreaterThan(6);
    expect(Math.min(...updates.slice(0, 5))).toBeGreaterThan(6 * Math.max(...updates.slice(5)));
  });

  it('cost nothing for what rests, and survive all of it waking at once', () => {
    const pair = createPair({ bytesPerSecond: 3000 });
    pair.authority.spawn('avatar', pair.player);
    const crates = Array.from({ length: 500 }, () => pair.authority.spawn('crate'));
    const sizes = [];
    pair.down = (bytes) => (sizes.push(bytes.length), pair.replica.receive(bytes));
    pair.run(200);
    expect(sizes.at(-1)).toBeLessThanOrEqual(8);
    for (const { id, state } of crates) state.position[0] = id;
    pair.run(400, () => expect(pair.replica.entities.length).toBe(501));
    expect(statesOf(pair.replica)).toEqual(statesOf(pair.authority));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(100);
    expect(sizes.at(-1)).toBeLessThanOrEqual(8);
  });

  it('get an entity through that is larger than the budget', () => {
    const pair = createPair({ bytesPerSecond: 1 });
    for (const label of ['first', 'second']) pair.authority.spawn('crate').state.label = label;
    pair.run(30);
    expect(statesOf(pair.replica)).toEqual(statesOf(pair.authority));
  });

  it("give an owner's fields to the owner alone, and the match to all", () => {
    const match = createMatch({ relevance: ({ id }) => (id === 3 ? NaN : 1) });
    const [a, b, blind] = [match.join(), match.join(), match.join()];
    match.run(1);
    a.player.avatar.state.ammo = 77;
    match.authority.match.score = 5000;
    match.run(1);
    const { id } = a.player.avatar;
    expect(a.replica.entity(id)).toMatchObject({ owned: true, state: { ammo: 77 } });
    expect(b.replica.entity(id)).toMatchObject({ owned: false, state: { ammo: 0 } });
    expect(blind.replica.entities.map(({ owned }) => owned)).toEqual([true]);
    expect(blind.replica.match.score).toBe(999);
    a.client.dispose();
    match.run(1);
    expect(b.replica.entity(id)).toBeUndefined();
  });

  it('F23 count 0 and 1 as newer than 65534, and 65535 as late', () => {
    const pair = createPair({ tick: 2 * 65520 }, { step() {} });
    const crate = pair.authority.spawn('crate');
    pair.run(2 * 13);
    const held = [];
    pair.down = (bytes) => held.push(bytes);
    pair.run(2 * 4);
    const frames = [0, 2, 1, 3].map((index) => {
      pair.replica.receive(held[index]);
      pair.replica.update(pair.authority.tick / 60 + 1e-4);
      return (pair.replica.confirmedTick / 2) & 0xffff;
    });
    expect(frames).toEqual([65534, 0, 0, 1]);
    expect(pair.replica.counters.ignoredSnapshots).toBe(1);
    pair.down = (bytes) => pair.replica.receive(bytes);
    crate.state.label = 'after';
    pair.replica.command.x = 1;
    pair.run(30);
    expect(pair.replica.entity(crate.id).state.label).toBe('after');
    expect(pair.player).toMatchObject({ commandMissing: false, command: { x: 1 } });
  });

  it('of another definition are refused', () => {
    const pair = createPair();
    const other = createReplica(defineReplication({ ...spec, match: { score: field.uint(4) } }));
    pair.down = (bytes) => other.receive(bytes);
    expect(codeOf(() => pair.run(2))).toBe('network/schema-mismatch');
  });

  it('use an id again only when no frame holds it', () => {
    const authority = createAuthority(game, { update() {} });
    const all = Array.from({ length: 600 }, () => authority.spawn('crate'));
    all[7].despawn();
    all[7].despawn();
    expect(authority.entities.length).toBe(599);
    expect(codeOf(() => authority.spawn('crate'))).toBe('network/too-many-entities');
    for (let i = 0; i < 128; i++) authority.step();
    expect(authority.spawn('crate').id).toBe(all[7].id);
  });

  it.each([
    [{ snapshotRate: 25 }, 'divide 60'],
    [{ match: { names: field.list(field.bool(), 3) } }, 'match.names cannot be state'],
    [{ avatar: { fields: {}, snapOn: 'x' } }, 'snapOn must name'],
    [{ avatar: { fields: spec.match, ownerFields: spec.match } }, 'among both'],
    [{ events: { long: { text: field.string(200) } } }, 'send it as a message'],
  ])('refuse the definition %#', (wrong, words) => {
    expect(() => defineReplication({ ...spec, ...wrong })).toThrow(words);
  });
});

describe('events', () => {
  it('come once each, to their audience, when the picture reaches their tick', () => {
    const sent = [];
    const match = createMatch({
      update(tick) {
        if (tick < 120 || tick > 480) return;
        for (let i = 0; i < 4; i++) match.authority.emit('bang', { serial: sent.push(tick) - 1 });
        if (tick === 200) match.authority.emit('note', { text: 'psst' }, (p) => p !== a.player);
      },
    });
    const [a, b] = [match.join({ ...BAD_LINE, loss: 0.15 }), match.join()];
    const [heard, waits, notes] = [[], [], []];
    a.replica.on('bang', ({ serial }, tick) => {
      heard.push([serial, tick]);
      waits.push(a.replica.viewTick - tick);
    });
    for (const seat of [a, b])
      seat.replica.on('note', ({ text }) => notes.push([seat === b, text]));
    match.run(10);
    expect(heard.toSorted(([x], [y]) => x - y)).toEqual([...sent.entries()]);
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(0);
    expect(waits.filter((wait) => wait < 1.2).length / waits.length).toBeGreaterThan(0.85);
    expect(notes).toEqual([[true, 'psst']]);
  });
});

it('a host that is disposed of, even twice, has no ticks and no players, and leaves the room open', () => {
  const match = createMatch();
  const { client } = match.join();
  match.run(0.5);
  const { tick } = match.authority;
  match.host.dispose();
  match.host.dispose();
  match.join();
  match.run(0.5);
  expect([match.authority.tick, match.authority.players]).toEqual([tick, []]);
  expect(client.state).toBe('connected');
});

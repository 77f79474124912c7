import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createAuthority, defineReplication, openRecording, recordMatch } from '../../src/index.js';
import { writeChunk } from '../../src/replication/recording-format.js';
import { codeOf, mutations } from './fuzz.js';
import { game, spec, statesOf } from './match.js';

/** From tick 10, for 3 s. A crate is born each 20 ticks, lives for 50, and moves by 1 in each. */
function record() {
  const born = new Map();
  const authority = createAuthority(game, {
    update(_, tick) {
      if (tick % 20 === 0) born.set(authority.spawn('crate'), tick);
      if (tick % 7 === 0) authority.emit('bang', { serial: tick });
      for (const [crate, birth] of born) {
        Object.assign(crate.state, { position: [tick - birth, 0], label: `${birth}` });
        if (tick === birth + 50) crate.despawn();
      }
      authority.match.score = tick >> 5;
    },
  });
  const pieces = [];
  for (let i = 0; i < 8; i++) authority.step();
  const write = (piece) => pieces.push(piece);
  const stop = recordMatch(authority, { write, details: { map: 'yard' }, keyframeInterval: 0.5 });
  for (let i = 0; i < 182; i++) authority.step();
  stop();
  for (let i = 0; i < 8; i++) authority.step();
  return pieces;
}
const pieces = record();
const file = Buffer.concat(pieces);
const cratesOf = (playback) =>
  playback.entities.map(({ state }) => `${state.label}@${state.position[0]}`).sort();

describe('a recording', () => {
  it.each([
    ['just made', () => file],
    ['of version 1', () => readFileSync(new URL('../fixtures/match-v1.zfxr', import.meta.url))],
  ])('%s plays, with each event once', (_, read) => {
    const playback = openRecording(game, read());
    expect(playback).toMatchObject({ details: { map: 'yard' }, duration: 3, warnings: [] });
    const bangs = [];
    playback.on('bang', ({ serial }, tick) => bangs.push([serial, tick]));
    for (let i = 0; i < 5; i++) playback.advance(0.125);
    expect(cratesOf(playback)).toEqual(['20@27.5', '40@7.5']);
    playback.advance(Infinity);
    expect(bangs).toEqual(Array.from({ length: 26 }, (_, i) => [14 + 7 * i, 14 + 7 * i]));
    expect(playback).toMatchObject({ time: 3, viewTick: 190, match: { score: 5 } });
  });

  it('seeks either way to what playing shows, without events', () => {
    const [played, sought] = [openRecording(game, file), openRecording(game, file)];
    let bangs = 0;
    sought.on('bang', () => bangs++);
    while (played.time < 3) {
      played.advance(1 / 32);
      sought.seek(3 - played.time);
      sought.seek(played.time);
      sought.advance(0);
      expect(statesOf(sought)).toEqual(statesOf(played));
    }
    expect(bangs).toBe(0);
  });

  it('plays up to a cut or damage, with a warning', () => {
    const damaged = Buffer.from(file);
    damaged[1000] ^= 4;
    for (const bytes of [file.subarray(0, 1001), damaged]) {
      const playback = openRecording(game, bytes);
      expect(playback.warnings).toMatchObject([{ code: 'network/damaged-recording' }]);
      expect(playback.duration).toBeGreaterThan(1);
      expect(playback.duration).toBeLessThan(3);
    }
  });

  it('is refused if it is newer, of another game, or something else', () => {
    const newer = Buffer.from(file);
    newer[4] = 2;
    const other = defineReplication({ ...spec, snapshotRate: 20 });
    expect(codeOf(() => openRecording(game, newer))).toBe('network/unsupported-version');
    expect(codeOf(() => openRecording(other, file))).toBe('network/schema-mismatch');
    for (const bytes of [Buffer.from('# a text file, of some length'), pieces[0], Buffer.of()]) {
      expect(codeOf(() => openRecording(game, bytes))).toBe('network/bad-recording');
    }
  });

  it('gives only errors of its own when damaged, even behind a good checksum', () => {
    const short = pieces.slice(0, 20);
    const forged = [...mutations([short[15].subarray(8), short[16].subarray(8)], 150)].map(
      (bytes, i) => Buffer.concat(short.with(15 + (i % 2), writeChunk(bytes))),
    );
    const codes = new Set();
    for (const bytes of [...forged, ...mutations([Buffer.concat(short)], 100)]) {
      const play = () => {
        const playback = openRecording(game, bytes);
        playback.advance(1);
        playback.seek(0.55);
      };
      codes.add(codeOf(play));
    }
    expect([...codes]).toEqual(expect.arrayContaining(['ok', 'network/malformed']));
  });
});

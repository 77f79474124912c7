import { readFileSync } from 'node:fs';
import { compilePlan, createMind, createVocabulary } from '../../src/plans/index.js';

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

export const vocabulary = createVocabulary('test')
  .kind('place', ['gate', 'Old Tower'])
  .kind('sound', ['shout', 'gate'])
  .fact('sees the enemy', 'flag', (self) => self.sees)
  .fact('energy', 'number', (self) => self.energy)
  .fact('nearest place', 'place', (self) => self.place)
  .fact('distance to {place}', 'number', (_, place) => place.length)
  .action('say {text}', (self, text) => self.log.push(text))
  .action('note {number}', (self, value) => self.log.push(value))
  .action('mark {place} with {flag}', (self, place, flag) => self.log.push([place, flag]))
  .action('set friction to {number}', (self, value) => (self.friction = value))
  .action('call back', (self) => self.callBack())
  .activity('walking at {speed: number}', (self, speed, { seconds }) => (self.x += speed * seconds))
  .activity('playing {text}', (self, clip, { weight }) => (self.mix[clip] = weight), {
    blends: true,
  })
  .message('hit', { damage: 'number', side: 'place' })
  .audience('friends', (self) => self.friends)
  .decision('worst', (_, scores) => scores.indexOf(Math.min(...scores)));

/** A character whose mind runs a text, a plan or a live plan. */
export function character(plan, options = {}) {
  const self = { sees: false, energy: 100, place: 'gate', x: 0, log: [], mix: {}, friends: [] };
  self.warnings = [];
  self.mind = createMind(typeof plan === 'string' ? compilePlan(plan, vocabulary) : plan, self, {
    onWarning: ({ code }) => self.warnings.push(code),
    ...options,
  });
  /** Plays at 60 steps a second, and gives what was logged meanwhile. */
  self.play = (seconds = 1 / 60) => {
    for (let i = Math.round(seconds * 60); i > 0; i--) {
      self.mix = {};
      self.mind.step(1 / 60);
    }
    return self.log.splice(0);
  };
  return self;
}

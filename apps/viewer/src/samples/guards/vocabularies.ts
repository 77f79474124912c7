import { steering } from '@zfx/ai';
import { createVocabulary } from '@zfx/ai/plans';
import { vec3 } from '@zfx/zfx3d';
import { INTRUDER, type Courtyard, type Guard } from './courtyard.js';

const COLOURS = {
  green: [0.15, 0.9, 0.35],
  amber: [1, 0.6, 0.05],
  red: [1, 0.06, 0.04],
  blue: [0.1, 0.4, 1],
};
/** Metres a second. A plan may ask for more, but the steps would leap through hedges. */
const TOP_SPEED = 12;
const speedOf = (wanted: number): number => Math.max(0, Math.min(TOP_SPEED, wanted));

export const guardWords = createVocabulary<Guard>('courtyard guard')
  .kind('place', ['my post', 'the last sign'])
  .kind('colour', ['green', 'amber', 'red', 'blue'])
  .fact('sees the intruder', 'flag', ({ senses }) => senses.recall(INTRUDER)?.isVisible ?? false)
  .fact('arrived', 'flag', ({ position, goal }) => vec3.distance(position, goal) < 1.2)
  .fact('distance to the intruder', 'number', ({ position, courtyard }) =>
    vec3.distance(position, courtyard.intruder.position),
  )
  .activity('walking to {place} at {speed: number}', (guard, place, speed) => {
    vec3.copy(guard.goal, place === 'my post' ? guard.courtyard.postOf(guard) : guard.lastSign);
    guard.maxSpeed = speedOf(speed);
    steering.arrive(guard.wish, guard, guard.goal, 1);
  })
  .activity('chasing the intruder at {speed: number}', (guard, speed) => {
    const contact = guard.senses.recall(INTRUDER);
    guard.maxSpeed = speedOf(speed);
    if (contact) steering.pursue(guard.wish, guard, contact, 0.5);
    guard.wish[1] = 0;
  })
  .activity('looking around', (guard, { seconds }) => (guard.yaw += 1.4 * seconds))
  .activity('watching {angle: number} wide', ({ senses }, angle) => {
    senses.tuning.fieldOfView = Math.max(0, Math.min(2 * Math.PI, angle));
  })
  .activity(
    'glowing {colour}',
    ({ glow }, colour, { weight }) => vec3.scaleAndAdd(glow, glow, COLOURS[colour], weight),
    { blends: true },
  )
  .action('say {text}', (guard, text) => {
    guard.speech = text;
    guard.spokeAt = guard.courtyard.time;
  })
  .action('take the next post', (guard) => guard.post++)
  .action('throw the intruder out', ({ courtyard }) => courtyard.throwOut())
  .message('noise')
  .message('collision')
  .audience('everyone', ({ courtyard }) => courtyard.minds);

export type Shot = 'the courtyard' | 'the intruder' | 'a guard';
export type Tune = 'lullaby' | 'tiptoe' | 'gallop';

export interface Director {
  readonly courtyard: Courtyard;
  show(shot: Shot, seconds: number): void;
  play(tune: Tune): void;
}

const countIn = ({ courtyard }: Director, behaviour: string): number =>
  courtyard.guards.reduce((count, { mind }) => count + Number(mind.behaviour() === behaviour), 0);

export const directorWords = createVocabulary<Director>('courtyard director')
  .kind('shot', ['the courtyard', 'the intruder', 'a guard'])
  .kind('tune', ['lullaby', 'tiptoe', 'gallop'])
  .fact('chasers', 'number', (director) => countIn(director, 'chase'))
  .fact('searchers', 'number', (director) => countIn(director, 'search'))
  .action('show {shot} in {seconds: number}', (director, shot, seconds) =>
    director.show(shot, Math.max(0, seconds)),
  )
  .action('play {tune}', (director, tune) => director.play(tune));

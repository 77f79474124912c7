import type { PlayOptions } from '@zfx/audio';
import type { SoundName } from '@zfx/deathmatch-content/sounds';
import type { Item, MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import type { Bank } from './bank.js';
import { nearestSound } from './noises.js';

const ITEM_SOUNDS: Record<Item, SoundName> = {
  ember: 'ember',
  'ember-large': 'ember-large',
  plate: 'plate',
  cell: 'cell',
  beam: 'weapon',
  overdrive: 'overdrive',
};
/** Events that have one sound. */
const PLAIN: Partial<Record<MatchEvent['type'], SoundName>> = {
  freeze: 'freeze',
  spawn: 'spawn',
  switch: 'switch',
  jump: 'jump',
  dive: 'splash',
  depart: 'teleport',
  teleport: 'teleport',
  launch: 'pad',
};
/** Metres above the feet from which a player's noises come, so that a step does not muffle them. */
const RAISE = 0.5;
const AT_FEET = new Set<MatchEvent['type']>(['step', 'jump', 'land', 'freeze', 'thaw', 'spawn']);
/** Metres a second of a fall that lands at full volume. */
const LOUD_FALL = 14;
/** The streak above which the chime for a freeze rises no more. */
const TOP_STREAK = 6;
/** Metres. In a crowd, farther impacts would only take voices from what matters. */
const IMPACT_RANGE = 25;
const SEMITONE = 2 ** (1 / 12);

/** Plays what the players do. One's own noises have no place, so they sit in the middle. */
export function playEvent(bank: Bank, event: Readonly<MatchEvent>, view: MatchView): void {
  const { type, player, other, position, amount } = event;
  const isOwn = player >= 0 && player === view.eyeOf;
  const isOwnDoing = other >= 0 && other === view.eyeOf && !isOwn;
  const play = (name: SoundName, options?: PlayOptions): void => {
    if (isOwn) bank.play(name, options);
    else if (event.hasPosition) {
      const height = position[1] + (AT_FEET.has(type) ? RAISE : 0);
      bank.play(name, { ...options, position: [position[0], height, position[2]] });
    }
  };
  const plain = PLAIN[type];
  if (plain && !(isOwn && type === 'depart')) play(plain);

  switch (type) {
    case 'fire': {
      const pitch = event.isPowered ? 0.78 : 1;
      if (event.cause !== 'beam') return play('shot', { pitch, volume: isOwn ? 0.7 : 1 });
      play('beam-start', { pitch });
      return play('beam-stop', { pitch, delay: 0.12 });
    }
    case 'impact':
      return play('impact', {
        pitch: event.cause === 'beam' ? 0.7 : 1,
        pitchVariation: 0.12,
        maxDistance: IMPACT_RANGE,
      });
    case 'hit':
      play('hurt', { volume: isOwn ? 1 : 0.6 });
      if (isOwnDoing) bank.play('hit', { pitch: hitPitch(view.player(player)?.heat ?? 1) });
      return;
    case 'freeze':
      if (isOwnDoing && amount > 0)
        bank.play('score', { pitch: SEMITONE ** (2 * Math.min(amount, TOP_STREAK) - 2) });
      return;
    case 'thaw':
      play(other >= 0 ? 'thaw' : 'shatter');
      if (isOwnDoing) bank.play('score');
      return;
    case 'pickup':
      return play(ITEM_SOUNDS[event.item]);
    case 'step': {
      const isLeft = (view.player(player)?.stride ?? 0) % 1 < 0.5;
      return play(isLeft ? 'step-left' : 'step-right', { volume: isOwn ? 0.55 : 1 });
    }
    case 'land':
      return play('land', { volume: Math.min(1, amount / LOUD_FALL) });
    case 'sound': {
      const name = nearestSound(event.text);
      if (name) bank.play(name, { position, loop: false });
      return;
    }
    case 'message':
      bank.play('chat');
      return;
    default:
  }
}

/** The tick of a hit rises as its victim weakens. */
const hitPitch = (heat: number): number => 1.35 - 0.45 * heat;

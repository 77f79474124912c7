import { createVocabulary, type Vocabulary } from '@zfx/ai/plans';
import { vec3 } from '@zfx/zfx3d';
import { canUseBeam } from '../play/step.js';
import { RULES, ticksOf } from '../rules.js';
import type { Brain } from './brain.js';
import { clamp } from './maths.js';

/** Stands for a distance or a time that there is none of, as plans count in finite numbers. */
const FAR = 1000;

/** The words of bots' plans, whose `for` line is `coldsnap bot`. */
export function botVocabulary(): Vocabulary<Brain> {
  return createVocabulary<Brain>('coldsnap bot')
    .kind('item', ['ember', 'large ember', 'plate', 'cell', 'beam', 'overdrive'])
    .kind('weapon', ['bolt', 'frost beam'])
    .fact('energy', 'number', ({ view }) => view.self.energy)
    .fact('plates', 'number', ({ view }) => view.self.plates)
    .fact('cells', 'number', ({ view }) => view.self.cells)
    .fact('owns the beam', 'flag', ({ view }) => view.self.hasBeam)
    .fact('beam is charged', 'flag', ({ view: { self, tick } }) => {
      return canUseBeam(self) && tick + ticksOf(RULES.switchTime) >= self.beamReadyAt;
    })
    .fact('overdriven', 'flag', ({ view }) => view.tick < view.self.overdriveUntil)
    .fact('in a team', 'flag', ({ view }) => view.team !== 0)
    .fact('sees a rival', 'flag', ({ awareness }) => awareness.inView !== undefined)
    .fact('knows of a rival', 'flag', ({ awareness }) => awareness.rival !== undefined)
    .fact('distance to the rival', 'number', ({ awareness: { rival }, view }) =>
      rival ? vec3.distance(rival.position, view.self.position) : FAR,
    )
    .fact('rival heat', 'number', ({ awareness }) => awareness.rivalHeat)
    .fact('rival is shielded', 'flag', ({ awareness }) => awareness.inView?.isShielded ?? false)
    .fact('rival is overdriven', 'flag', ({ awareness }) => awareness.inView?.isPowered ?? false)
    .fact('pickup appeal', 'number', ({ errands }) => errands.appeal)
    .fact('seconds to a frozen mate', 'number', ({ errands }) => Math.min(FAR, errands.mateTime))
    .activity('noticing within {angle: number} after {time: number}', (bot, angle, time) => {
      bot.awareness.senses.tuning.fieldOfView = clamp(angle, 0, 2 * Math.PI);
      bot.awareness.reaction = clamp(time, 0, FAR);
    })
    .activity('turning at {rate: number}', ({ gaze }, rate) => {
      gaze.turnRate = clamp(rate, 0, FAR);
    })
    .activity('wanting {item} at {worth: number}', ({ errands }, item, worth) => {
      errands.worths[item === 'large ember' ? 'ember-large' : item] = clamp(worth, 0, FAR);
    })
    .activity('holding {weapon}', (bot, weapon) => {
      bot.weapon = weapon === 'frost beam' && canUseBeam(bot.view.self) ? 'beam' : 'bolt';
    })
    .activity('aiming with wobble {angle: number} and lead {share: number}', (bot, angle, share) =>
      bot.aim(angle, share),
    )
    .activity('firing', (bot) => {
      bot.wantsToFire = true;
    })
    .activity('patrolling', (bot) => bot.patrol())
    .activity('fetching the best pickup', (bot) => bot.goTo(bot.errands.pickup()))
    .activity('chasing the rival', (bot) => bot.chase())
    .activity(
      'circling the rival at {range: number} with effort {share: number}',
      ({ awareness: { rival }, legs }, range, share) => {
        if (rival) legs.circle(rival.position, range, share);
      },
    )
    .activity('fleeing the rival', (bot) => {
      const { rival } = bot.awareness;
      if (rival) bot.goTo(bot.errands.refuge(bot.view.self.position, rival.position));
      else bot.patrol();
    })
    .activity('warming the frozen mate', (bot) => bot.warm())
    .action('sidestep', ({ legs, view, awareness }) =>
      legs.sidestep(view.self, awareness.flinches ? awareness.threat : awareness.senses.forward),
    )
    .action('hop', ({ legs }) => legs.hop())
    .message('spawn')
    .message('hit')
    .message('bolt coming')
    .message('froze a rival')
    .message('blocked');
}

// Made from plans/stoker.plan by `vitest run test/bots/plan.test.ts --update`. Edit that file.

/** The text of the plan that bots follow unless they are given another. */
export const DEFAULT_BOT_PLAN: string = `zfx-plan 1
for coldsnap bot

# How Coldsnap's bots play. Copy it, change it, try it with \`zfx check\` and \`zfx simulate --plan\`.
# A bot runs three tracks at once: what it notices, what it holds, and where it goes.

start eyes as watching
start hands as using bolts
start legs as roaming

# These make the normal skill.
setting reaction time is 300 ms
setting view width is 110 degrees
setting turn rate is 400 degrees
setting wobble is 3.5 degrees
setting lead is 75%
setting dodge chance is 40%
setting footwork is 85%
setting hop chance is 10%
setting nerve is 35
setting greed is 1

profile easy
  reaction time is 550 ms
  view width is 90 degrees
  turn rate is 200 degrees
  wobble is 6.5 degrees
  lead is 35%
  dodge chance is 5%
  footwork is 50%
  hop chance is 0
  nerve is 0
  greed is 0.6

profile hard
  reaction time is 190 ms
  view width is 120 degrees
  turn rate is 700 degrees
  wobble is 1.6 degrees
  lead is 100%
  dodge chance is 80%
  footwork is 100%
  hop chance is 20%
  nerve is 45
  greed is 1.4

define hurt as energy from 100 to 20
define outmatched as energy is below nerve and rival heat is above 40% and not overdriven

behaviour watching
  keep noticing within view width after reaction time
  keep turning at turn rate
  # What each pickup is worth, in seconds of running.
  keep wanting ember at 1 + (100 - energy) / 8
  keep wanting large ember at 9 * greed
  keep wanting plate at (7 - plates / 20) * greed
  keep wanting beam at 3 * greed while owns the beam
  keep wanting beam at 9 * greed unless owns the beam
  keep wanting cell at (5 - cells / 3) * greed while owns the beam
  keep wanting overdrive at 14 * greed
  on bolt coming if random 0 to 1 is below dodge chance: sidestep

template armed
  keep aiming with wobble wobble and lead lead while sees a rival
  keep firing while sees a rival and not rival is shielded

behaviour using bolts like armed
  keep holding bolt
  when beam is charged and distance to the rival is above 7: become using the beam

behaviour using the beam like armed
  keep holding the frost beam
  # Bolts fill the time in which the beam charges.
  when not beam is charged and sees a rival: become using bolts
  when cells is 0 or distance to the rival is below 4: become using bolts

template at large
  on spawn: become roaming
  when sees a rival and not outmatched: become fighting
  when sees a rival and outmatched: become retreating

template on an errand like at large
  when seconds to a frozen mate is below 12: become thawing a mate
  on blocked: become roaming

behaviour roaming like on an errand
  keep patrolling
  when knows of a rival and not hurt: become hunting
  when pickup appeal is above 1: become collecting

behaviour collecting like on an errand
  keep fetching the best pickup
  when pickup appeal is below 0.7: become roaming
  when knows of a rival and not hurt and pickup appeal is below 3: become hunting

behaviour hunting like on an errand
  keep chasing the rival
  when not knows of a rival or hurt: become roaming
  when pickup appeal is above 5: become collecting

behaviour fighting
  # Nobody circles for ever: a good pickup is taken under fire, and a far rival is closed on.
  keep circling the rival at 9 metres with effort footwork
  keep chasing the rival while distance to the rival is above 20 and not beam is charged
  keep fetching the best pickup while pickup appeal is above 4
  every 0.7 seconds
    if random 0 to 1 is below hop chance: hop
  on spawn: become roaming
  on blocked: become moving on
  when outmatched: become retreating
  when not sees a rival for 0.4 seconds: become hunting
  after random 4 to 6 seconds: become moving on

behaviour moving on
  keep patrolling
  keep fetching the best pickup while pickup appeal is above 1
  on spawn: become roaming
  after 1.5 seconds: become roaming

behaviour retreating
  keep fleeing the rival
  on spawn: become roaming
  on blocked: become moving on
  when not outmatched: become roaming
  when not sees a rival for 2 seconds: become collecting

behaviour thawing a mate
  keep warming the frozen mate
  on spawn: become roaming
  on blocked: become moving on
  when seconds to a frozen mate is above 15: become roaming
  when sees a rival and distance to the rival is below 10 and seconds to a frozen mate is above 1
    become fighting
`;

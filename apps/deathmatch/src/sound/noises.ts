import type { SoundName } from '@zfx/deathmatch-content/sounds';

/** The first whose words are in a path stands for it. */
const NEAREST: readonly (readonly [RegExp, SoundName])[] = [
  [/tele/, 'teleport'],
  [/jumppad|bounce|launch/, 'pad'],
  [/button|butn|switch|lever|click/, 'button'],
  [/(?:door|plat|mover|gate).*(?:end|stop|close)|slam|clank|thud/, 'door-stop'],
  [/door|plat|mover|gate|lift/, 'door-start'],
  [/water|watr|splash|h2o|drip/, 'splash'],
  [/glass|break|shatter|explo|crash/, 'shatter'],
  [/respawn|powerup|item/, 'item-return'],
  [/bell|gong|chime|secret/, 'match-start'],
  [/alarm|klaxon|siren|beep/, 'countdown'],
  [/fire|flame|torch|lava/, 'brazier'],
  [/wind(?!ow)/, 'wind'],
];

/** Ours in place of a sound file that a level names. A voice or a tune has none. */
export function nearestSound(path: string): SoundName | undefined {
  const words = path.toLowerCase();
  return NEAREST.find(([pattern]) => pattern.test(words))?.[1];
}

import type { Bot, BotFactory } from '@zfx/deathmatch-rules';

/** Bots that take their places at once, and stand still until `find` has brains for their level. */
export function lateBots(find: (level: object) => BotFactory | undefined): BotFactory {
  return (setup) => {
    const wake = (): Bot | undefined => find(setup.arena.level)?.(setup);
    let bot = wake();
    return (
      bot ?? {
        think: (command, view) => (bot ??= wake())?.think(command, view),
        dispose: () => bot?.dispose?.(),
      }
    );
  };
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import type { SimulateSettings } from '../simulate/simulate-level.js';

const DAY = 86400;

export function addSimulateCommand(program: Command): void {
  const choice = (flags: string, description: string, choices: string[]): Option =>
    new Option(flags, description).choices(choices).default(choices[0]);
  program
    .command('simulate')
    .description('play a match of bots with no graphics, as fast as it runs')
    .argument('<level>', 'a .map, .zfxmap, .zfxlevel or .bsp file, or the name of an arena')
    .option('--bots <count>', 'how many play', wholeNumber(1, 64), 8)
    .option('--seconds <seconds>', "of the match's own time", parseSeconds, 60)
    .option('--seed <seed>', 'the same one gives the same match', wholeNumber(0, 2 ** 32 - 1), 0)
    .addOption(choice('--skill <skill>', "the bots' skill", ['normal', 'easy', 'hard']))
    .addOption(choice('--mode <mode>', 'the game', ['deathmatch', 'team']))
    .option('--plan <file>', 'a plan for the bots, in place of the built-in one')
    .option('--json', 'print one JSON object')
    .option('--quiet', 'show no progress')
    .action(async (level: string, settings: SimulateSettings) => {
      const { simulateLevel } = await import('../simulate/simulate-level.js');
      await simulateLevel(level, settings);
    });
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= DAY) return Number(text);
  throw new InvalidArgumentError(`Give a number above 0, up to ${DAY}.`);
}

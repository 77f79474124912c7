import type { Command } from 'commander';
import type { CheckOptions } from '../check-plans.js';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("list a plan's mistakes, unknown names and unreachable behaviours")
    .argument('<files...>', 'plans')
    .option('--vocabulary <file>', "the game's words: a JSON file, or a module that exports them")
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print one JSON object for each file')
    .action(async (files: string[], options: CheckOptions) => {
      const { checkPlans } = await import('../check-plans.js');
      await checkPlans(files, options);
    });
}

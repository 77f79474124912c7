import { InvalidArgumentError, Option, type Command } from 'commander';
import type { CompileSettings } from '../compile/compile-file.js';

export function addCompileCommand(program: Command): void {
  const flag = (flags: string, description: string, ...conflicts: string[]): Option =>
    new Option(flags, description).conflicts(conflicts);
  program
    .command('compile')
    .description('compile a map to a level with visibility, collision and light')
    .argument('<map>', 'a .map or .zfxmap file')
    .requiredOption('-o, --output <file>', 'the file to write, usually a .zfxlevel')
    .addOption(flag('--no-light', 'leave it unlit', 'draft', 'high'))
    .addOption(flag('--draft', 'light it quickly and roughly', 'high'))
    .option('--high', 'light it slowly and finely')
    .option('--navigation', 'store a mesh for bots (default: unless --no-light or --draft)')
    .option('--no-navigation', 'leave that to be built when the level is played')
    .option('--vis-budget <times>', 'the work that visibility may take (default: 1)', parseBudget)
    .addOption(flag('--full-vis', 'let visibility take as long as it needs', 'visBudget'))
    .option('--workers <count>', 'threads beside the main one (default: cores - 1)', parseCount)
    .option('--json', 'print one JSON object')
    .option('--quiet', 'show no progress')
    .action(async (file: string, settings: CompileSettings) => {
      const { compileFile } = await import('../compile/compile-file.js');
      await compileFile(file, settings);
    });
}

function parseBudget(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('A budget is a multiple of the default, such as 0.5 or 4.');
}

function parseCount(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('A count is a whole number, 0 or more.');
}

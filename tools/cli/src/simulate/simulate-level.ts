import { librariesBeside } from '@zfx/ai/node';
import { compilePlan } from '@zfx/ai/plans';
import type { Warning } from '@zfx/core';
import { createArena, type BotSkill, type MatchMode } from '@zfx/deathmatch-rules';
import { botVocabulary, createSimulation, loadBots } from '@zfx/deathmatch-rules/bots';
import type { BotPlan, SimulationReport } from '@zfx/deathmatch-rules/bots';
import type { Level, LevelDocument } from '@zfx/level';
import { createProgress } from '../compile/progress.js';
import { readNamedFile } from '../read-file.js';
import { readInput } from '../read-input.js';
import { findLevel, notALevel } from '../serve/level-file.js';
import { printable, printWarnings } from '../terminal.js';

export interface SimulateSettings {
  readonly bots: number;
  readonly seconds: number;
  readonly seed: number;
  readonly skill: BotSkill;
  readonly mode: MatchMode;
  readonly plan?: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** Map units to the metre. Places are printed as a map editor shows them. */
const UNITS = 32;

export async function simulateLevel(name: string, settings: SimulateSettings): Promise<void> {
  const { bots: count, seconds, seed, skill, mode } = settings;
  const plan = settings.plan === undefined ? undefined : await readPlan(settings.plan);
  const warnings: Warning[] = [];
  const level = await readNamedLevel(name, warnings);
  // A level that cannot be played is refused before its mesh is built.
  createArena(level, { name, mode }).dispose();
  const progress = settings.quiet ? undefined : createProgress();
  try {
    const bots = await loadBots({
      levels: [level],
      plan,
      onWarning: (warning) => void warnings.push(warning),
      onProgress: ({ fraction }) => progress?.show('navigation', fraction),
    });
    const simulation = createSimulation({ level, name, bots, count, seed, skill, mode });
    warnings.push(...simulation.match.arena.warnings);
    for (let done = 0; done < seconds; done++) {
      progress?.show('playing', done / seconds);
      simulation.run(Math.min(1, seconds - done));
    }
    const report = simulation.report();
    const players = simulation.match.players.map(({ name, team, score, freezes, timesFrozen }) => {
      return { name, team, score, freezes, timesFrozen };
    });
    simulation.dispose();
    progress?.clear();
    printWarnings(warnings);
    const peakMemory = process.resourceUsage().maxRSS * 1024;
    const all = { level: name, bots: count, seed, skill, mode, ...report, peakMemory, players };
    const heading = `${count} ${skill} ${count === 1 ? 'bot' : 'bots'} on ${printable(name)}`;
    console.log(settings.json ? JSON.stringify({ ...all, warnings }) : summary(heading, report));
  } finally {
    progress?.clear();
  }
}

async function readPlan(file: string): Promise<BotPlan> {
  const options = { file, readLibrary: librariesBeside(file) };
  return compilePlan(await readNamedFile(file), botVocabulary(), options);
}

/** A map is played as it is, with no compiling. */
async function readNamedLevel(name: string, warnings: Warning[]): Promise<Level | LevelDocument> {
  const { file } = findLevel(name);
  const input = await readInput(file);
  if (input.kind === 'model') throw notALevel(file);
  warnings.push(...input.warnings);
  return input.kind === 'level' ? input.document : input.level;
}

function summary(heading: string, report: SimulationReport): string {
  const causes = Object.entries(report.freezesByCause).map(([cause, n]) => `${cause} ${n}`);
  const rows = [
    ['freezes', `${report.freezes}${causes.length > 0 ? ` (${causes.join(', ')})` : ''}`],
    ['hits', `${report.hits} of ${report.shots} shots`],
    ['pickups', report.pickups],
    ['stuck bots', `${report.stuckBots} (longest stall ${report.longestStall.toFixed(1)} s)`],
    ['left the world', report.leftWorld],
    ['tick', `${report.tickMsP50.toFixed(2)} ms, and 99% within ${report.tickMsP99.toFixed(2)} ms`],
  ];
  const incidents = report.incidents.map(({ kind, bot, seconds, position: [x, y, z] }) => {
    const what = kind === 'stuck' ? 'was stuck at' : 'fell out of the world from';
    const place = [x, -z, y].map((metres) => Math.round(metres * UNITS)).join(' ');
    return `At ${seconds.toFixed(0)} s ${bot} ${what} (${place}), in map units.`;
  });
  return [
    `${heading}, for ${Math.round(report.seconds)} s:`,
    ...rows.map(([label, text]) => `  ${String(label).padEnd(16)}${text}`),
    ...incidents,
  ].join('\n');
}

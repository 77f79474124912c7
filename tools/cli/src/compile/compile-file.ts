import { constants } from 'node:os';
import { extname } from 'node:path';
import { messageOf, ZfxError, type Warning } from '@zfx/core';
import type { CompileFigures, CompileResult } from '@zfx/level-compiler';
import { writeCompiledLevel } from '@zfx/level/compiled';
import { readInput } from '../read-input.js';
import { printable, printWarning } from '../terminal.js';
import { areOneFile, checkWritable, replaceFile } from '../write-file.js';
import { compileInput } from './compile-input.js';
import { addNavigation } from './navigation.js';
import { pointFileOf, removePointFile, writePointFile } from './point-file.js';
import { createProgress, type Progress } from './progress.js';

export interface CompileSettings {
  readonly output: string;
  readonly light: boolean;
  readonly draft?: boolean;
  readonly high?: boolean;
  readonly navigation?: boolean;
  readonly visBudget?: number;
  readonly fullVis?: boolean;
  readonly workers?: number;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Of one kind. More would scroll the other kinds, and the result, off the screen. */
const MAX_PRINTED_WARNINGS = 5;

export async function compileFile(file: string, settings: CompileSettings): Promise<void> {
  const { output } = settings;
  await checkOutput(file, output);
  const progress = settings.quiet ? undefined : createProgress();
  let isWriting = false;
  const stop = (signal: NodeJS.Signals): void => {
    // The files are replaced within moments, and stopping would leave a part of one behind.
    if (isWriting) return;
    progress?.clear();
    console.error(`Cancelled. ${printable(output)} was not changed.`);
    process.exit(128 + constants.signals[signal]);
  };
  // Only once, so that a second signal ends even a thread that is busy.
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const { level, leak, warnings, figures } = await compile(file, settings, progress);
    const wantsMesh = settings.navigation ?? (settings.light && !settings.draft);
    const navigation = wantsMesh ? await addNavigation(level, warnings, progress) : null;
    progress?.show('writing', 0);
    const bytes = writeCompiledLevel(level);
    isWriting = true;
    await replaceFile(output, bytes);
    const pointFile = await savePointFile(pointFileOf(output), leak, warnings);
    progress?.clear();

    printByKind(warnings);
    if (pointFile) console.error(`To see the leak, load ${printable(pointFile)} in the editor.`);
    const report = { ...figures, seconds: process.uptime(), bytes: bytes.length };
    if (!settings.json) return console.log(summary(output, report));
    const lit = level.light !== undefined;
    const peakMemory = process.resourceUsage().maxRSS * 1024;
    const more = { lit, navigation, peakMemory, pointFile: pointFile ?? null, warnings };
    console.log(JSON.stringify({ file, output, ...report, ...more }));
  } finally {
    progress?.clear();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

/** Before the work, which may take minutes. */
async function checkOutput(file: string, output: string): Promise<void> {
  if (await areOneFile(file, output)) {
    const message = 'this is the map to compile; name another file, so that the map is kept';
    throw new ZfxError('cli/same-file', message, { file: output });
  }
  if (/^\.(map|zfxmap|bsp|pts)$/i.test(extname(output))) {
    const message = `a compiled level is not a ${extname(output)} file; name a .zfxlevel file`;
    throw new ZfxError('cli/unsupported', message, { file: output });
  }
  await checkWritable(output);
}

async function compile(
  file: string,
  settings: CompileSettings,
  progress: Progress | undefined,
): Promise<CompileResult> {
  const input = await readInput(file);
  if (input.kind !== 'level') {
    const what = input.kind === 'model' ? 'a model' : 'already compiled';
    throw new ZfxError('cli/unsupported', `this is ${what}; name a .map or .zfxmap file`, { file });
  }
  const light = settings.light && (settings.draft ? 'draft' : settings.high ? 'high' : 'normal');
  const visibilityBudget = settings.fullVis ? Infinity : settings.visBudget;
  return compileInput(
    file,
    input,
    { light, visibilityBudget, workers: settings.workers },
    progress,
  );
}

/** Returns its name if there is one now. The level is written by then, so a fault only warns. */
async function savePointFile(
  file: string,
  leak: CompileResult['leak'],
  warnings: Warning[],
): Promise<string | undefined> {
  try {
    await (leak ? writePointFile(file, leak) : removePointFile(file));
    return leak && file;
  } catch (error) {
    warnings.push({ code: 'cli/no-point-file', message: messageOf(error) });
    return undefined;
  }
}

function printByKind(warnings: readonly Warning[]): void {
  const counts = new Map<string, number>();
  let unprinted = 0;
  for (const warning of warnings) {
    const count = (counts.get(warning.code) ?? 0) + 1;
    counts.set(warning.code, count);
    if (count <= MAX_PRINTED_WARNINGS) printWarning(warning);
    else unprinted++;
  }
  if (unprinted > 0)
    console.error(`... and ${unprinted} more of these kinds; --json lists them all.`);
}

function summary(output: string, report: CompileFigures & { bytes: number }): string {
  const count = (value: number): string => value.toLocaleString('en');
  const share = `${(report.visibleShare * 100).toFixed(1)}%`;
  const rows = [
    ['sealed', report.sealed ? 'yes' : 'no'],
    ['triangles', count(report.triangles)],
    ['leaves', count(report.leaves)],
    ['portals', count(report.portals)],
    ['visible share', report.fullVisibility ? share : `${share} (--full-vis may lower it)`],
  ];
  return [
    `Wrote ${printable(output)} (${count(report.bytes)} bytes) in ${report.seconds.toFixed(1)} s.`,
    ...rows.map(([label, text]) => `  ${label.padEnd(16)}${text}`),
  ].join('\n');
}

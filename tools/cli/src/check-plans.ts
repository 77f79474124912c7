import { librariesBeside } from '@zfx/ai/node';
import { checkPlan, formatPlanProblem, type PlanReport } from '@zfx/ai/plans';
import { decodeText } from '@zfx/core';
import { findVocabulary, loadVocabulary, type FoundVocabulary } from './find-vocabulary.js';
import { readNamedFile } from './read-file.js';
import { printable } from './terminal.js';

export interface CheckOptions {
  readonly vocabulary?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** A longer line would wrap, and the marks under it would point at nothing. */
const MAX_QUOTED = 160;

export async function checkPlans(files: readonly string[], options: CheckOptions): Promise<void> {
  const named =
    options.vocabulary === undefined ? undefined : await loadVocabulary(options.vocabulary);
  for (const file of files) {
    const bytes = await readNamedFile(file);
    const readLibrary = librariesBeside(file);
    const alone = checkPlan(bytes, named?.vocabulary, { file, readLibrary });
    const found = named ?? (await findVocabulary(file, alone.vocabularyName));
    const report =
      found && !named ? checkPlan(bytes, found.vocabulary, { file, readLibrary }) : alone;
    const { problems, unchecked } = report;
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const warnings = problems.length - errors;
    if (errors > 0 || (options.strict && warnings > 0)) process.exitCode = 1;
    if (options.json) {
      const vocabulary = found?.source ?? null;
      console.log(JSON.stringify({ file, vocabulary, errors, warnings, problems, unchecked }));
    } else {
      printProblems(report, (library) => (library ? readLibrary(library) : bytes));
      const verdict = `${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
      console.log(printable(`${file}: ${verdict}${found ? ` (words from ${found.source})` : ''}`));
      printUnchecked(report, found);
    }
  }
}

function counted(count: number, noun: string): string {
  return `${count || 'no'} ${noun}${count === 1 ? '' : 's'}`;
}

function printProblems(
  { problems }: PlanReport,
  read: (library?: string) => Uint8Array | undefined,
): void {
  const isRead = !problems.some(
    ({ code }) => code === 'plan/too-large' || code === 'plan/not-text',
  );
  for (const problem of problems) {
    console.log(printable(formatPlanProblem(problem)));
    const lines = isRead ? decodeText(read(problem.library) ?? '').split('\n') : [];
    const line = lines.at(problem.line - 1);
    if (!line || line.length > MAX_QUOTED) continue;
    console.log(`  | ${printable(line.replaceAll('\t', ' '))}`);
    console.log(`  | ${' '.repeat(problem.column - 1)}${'^'.repeat(problem.length)}`);
  }
}

function printUnchecked({ unchecked, vocabularyName }: PlanReport, found?: FoundVocabulary): void {
  if (found || unchecked.length === 0) return;
  console.log(
    'The plan does not define these names, and no vocabulary was found to look them up in:',
  );
  for (const name of unchecked) console.log(`  ${printable(name)}`);
  const stem = vocabularyName?.replaceAll(' ', '-');
  const advice = stem
    ? `put ${stem}.vocabulary.json beside the plan`
    : 'add a line "for NAME" and put NAME.vocabulary.json beside the plan';
  console.log(printable(`To check them, pass --vocabulary FILE, or ${advice}.`));
}

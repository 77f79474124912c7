import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, FULL_STACK, PAGE, SERVER, typeProblems } from './consumers.js';
import { readPackages } from './packages.js';
import { writeReport } from './report.js';

const FOLDER = 'api-reports';
const USAGE = 'tools/api-report/usage.ts';
/** Enough to recognise a change by. The whole of it shows in git once the report is updated. */
const LINES_SHOWN = 10;

function difference(recorded: string, actual: string): string {
  const [before, after] = [recorded.split('\n'), actual.split('\n')];
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  const only = (sign: string, lines: string[], other: string[]): string[] => {
    const shared = other.slice(head);
    return lines
      .slice(head)
      .flatMap((line) => {
        const at = shared.indexOf(line);
        if (at < 0) return `\n  ${sign} ${line}`;
        shared.splice(at, 1);
        return [];
      })
      .slice(0, LINES_SHOWN);
  };
  return [...only('-', before, after), ...only('+', after, before)].join('');
}

function compare(folder: string, reports: Map<string, string>): string[] {
  const files = new Set([...reports.keys(), ...(existsSync(folder) ? readdirSync(folder) : [])]);
  const problems = [...files].flatMap((file) => {
    const [path, actual] = [join(folder, file), reports.get(file)];
    if (actual === undefined) return `${FOLDER}/${file} has no package.`;
    if (!existsSync(path)) return `${FOLDER}/${file} is missing.`;
    const recorded = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
    if (recorded === actual) return [];
    return `${FOLDER}/${file} differs from the code:${difference(recorded, actual)}`;
  });
  if (problems.length === 0) return [];
  return [...problems, 'If the change is meant, run "npm run api" and commit the reports.'];
}

function save(folder: string, reports: Map<string, string>): void {
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(folder)) {
    if (file.endsWith('.md') && !reports.has(file)) rmSync(join(folder, file));
  }
  for (const [file, text] of reports) writeFileSync(join(folder, file), text);
}

/**
 * Compiles the built packages' types as users would, and compares their reports or updates them.
 * @param root The repository's absolute path.
 * @returns The problems; none if all is well.
 */
export function checkApi(root: string, { update = false } = {}): string[] {
  const packages = readPackages(root);
  const usage = [join(root, USAGE)].filter((file) => existsSync(file));
  const reports = new Map<string, string>();
  /** Each problem once, under the first consumer to meet it. */
  const problems = new Map<string, string>();
  for (const consumer of [FULL_STACK, SERVER, PAGE]) {
    const program = compile(root, packages, consumer, consumer === FULL_STACK ? usage : []);
    for (const problem of typeProblems(root, packages, program)) {
      if (!problems.has(problem)) problems.set(problem, `${problem} (${consumer.name})`);
    }
    if (consumer !== FULL_STACK) continue;
    for (const subject of packages) {
      reports.set(`${subject.folderName}.md`, writeReport(program, packages, subject));
    }
  }
  if (update) save(join(root, FOLDER), reports);
  return [...problems.values(), ...compare(join(root, FOLDER), reports)];
}

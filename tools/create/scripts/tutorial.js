// Reads the edits that a tutorial's code blocks ask for, and makes them as a reader would.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BLOCK = /^```(\w*)\n(.*?)^```$/gms;
/** A block's first line: `// PATH` is a whole file, `// Add to PATH` its end, `// In PATH` a diff. */
const HEADING = /^ ?\/\/ (?:(Add to|In) )?(\S+\.\w+)\n/;

/** Every block but the shell's must be an edit, so that none can go unchecked. */
export function readEdits(markdown) {
  const blocks = [...markdown.replaceAll('\r\n', '\n').matchAll(BLOCK)];
  return blocks
    .filter(([, language]) => language !== 'sh')
    .map(([, , text]) => {
      const [heading, how = 'Write', path] = HEADING.exec(text) ?? [];
      if (!heading) throw new Error(`This block names no file:\n${text}`);
      return { how, path, text: how === 'In' ? text.slice(heading.length) : text };
    });
}

export function applyEdit(project, { how, path, text }) {
  const file = join(project, path);
  if (how === 'Write') return writeFileSync(file, text);
  if (how === 'Add to') return appendFileSync(file, text);
  const lines = text.trimEnd().split('\n');
  const without = (mark) =>
    lines.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join('\n');
  const parts = readFileSync(file, 'utf8').split(without('+'));
  if (parts.length !== 2) throw new Error(`${path} does not hold this once:\n${without('+')}`);
  writeFileSync(file, parts.join(without('-')));
}

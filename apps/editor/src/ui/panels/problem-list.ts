import type { Problem } from '../../model/index.js';
import { useApp, useSettled, type Parts } from '../app.js';
import type { ItemNode } from '../../model/index.js';

/** The document's own problems and the compiler's, errors first. */
function listProblems({ editor, compiler }: Parts): Problem[] {
  const own = editor.problems.peek();
  const error = compiler.error.peek();
  const compiled = compiler.warnings.peek().map(({ code, message, subject }): Problem => {
    const id = subject ? editor.idOf(subject as ItemNode) : 0;
    return {
      code,
      severity: code === 'compile/leak' ? 'error' : 'warning',
      message: message.charAt(0).toUpperCase() + message.slice(1),
      ids: id ? [id] : [],
    };
  });
  const failure: Problem[] = error
    ? [{ code: 'compile/failed', severity: 'error', message: error, ids: [] }]
    : [];
  const all = [...failure, ...compiled, ...own];
  return (['error', 'warning'] as const).flatMap((kind) =>
    all.filter(({ severity }) => severity === kind),
  );
}

export function useProblems(digest?: (problems: Problem[]) => unknown): readonly Problem[] {
  const app = useApp();
  const { compiler } = app;
  const inputs = [compiler.warnings.value, compiler.error.value];
  return useSettled(() => listProblems(app), inputs, digest);
}

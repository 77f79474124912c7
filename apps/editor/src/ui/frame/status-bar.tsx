import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Point } from '../../views/types.js';
import { useApp } from '../app.js';
import { useProblems } from '../panels/problem-list.js';
import { ActionButton } from '../widgets/action-button.js';
import { Icon } from '../widgets/icon.js';
import { countOf } from '../widgets/numbers.js';

/** Milliseconds. */
const MESSAGE_TIME = 6000;
const POSITION_INTERVAL = 100;

const STAGES: Readonly<Record<string, string | undefined>> = {
  waiting: 'Edited',
  done: 'Compiled',
  failed: 'Compile failed',
};

export function StatusBar(): JSX.Element {
  const { play, shell } = useApp();
  const isEditing = play.state.value === 'editing';
  return (
    <footer class="status-bar">
      {isEditing ? <Hint /> : <span class="hint">Esc or F5 returns to the editor.</span>}
      {isEditing ? <PointerPosition /> : <PlayerPosition />}
      {isEditing && <Scope />}
      {isEditing && shell.isUp.value && <ProblemCount />}
      <Compiling />
      <Saving />
    </footer>
  );
}

function Hint(): JSX.Element {
  const { editor, tools } = useApp();
  const message = editor.message.value;
  const dismiss = (): void => void (editor.message.value = undefined);
  useEffect(() => {
    const timer = message && setTimeout(dismiss, MESSAGE_TIME);
    return () => clearTimeout(timer);
  }, [message]);
  const { hint } = tools.active.value;
  return (
    <span class={`hint ${message?.kind ?? ''}`} data-help={message?.text ?? hint}>
      {message?.kind === 'refusal' && <Icon name="error" />}
      <span role="status" aria-label="Message">
        {message?.text}
      </span>
      {!message && hint}
    </span>
  );
}

const formatPoint = (point: Point | undefined): string =>
  point?.map((value) => Math.round(value) + 0).join('  ') ?? '';

function PointerPosition(): JSX.Element {
  const point = useApp().views.pointer.value?.point;
  return (
    <span class="position" role="note" aria-label="Pointer position">
      {formatPoint(point)}
    </span>
  );
}

function PlayerPosition(): JSX.Element {
  const { play } = useApp();
  const text = useSignal('');
  useEffect(() => {
    const update = (): string => (text.value = formatPoint(play.viewpoint()?.position));
    const timer = setInterval(update, POSITION_INTERVAL);
    return () => clearInterval(timer);
  }, []);
  return (
    <span class="position" role="note" aria-label="Player position">
      {text}
    </span>
  );
}

/** Whatever keeps things from being picked, each with its way out. */
function Scope(): JSX.Element {
  const { editor } = useApp();
  const [sector, group] = [editor.activeSector.value, editor.openGroup.value];
  const hidden = editor.hidden.value.size;
  const chip = (id: string, text: string): JSX.Element => (
    <ActionButton key={id} id={id} class="chip">
      <span>{text}</span>
      <Icon name="close" />
    </ActionButton>
  );
  return (
    <>
      {editor.mode.value !== 'object' && chip('mode.object', `Picking: ${editor.mode.value}`)}
      {sector !== undefined && chip('sector.none', `Sector: ${sector}`)}
      {group !== undefined && chip('group.leave', `Inside: ${editor.labelOf(group)}`)}
      {hidden > 0 && chip('hide.none', `${hidden.toLocaleString('en')} hidden`)}
    </>
  );
}

function ProblemCount(): JSX.Element {
  const { compiler } = useApp();
  const problems = useProblems((all) => `${all.length} ${all.at(0)?.severity}`);
  const hasErrors = problems.some(({ severity }) => severity === 'error');
  const tone = hasErrors ? 'error' : problems.length > 0 ? 'warning' : '';
  return (
    <>
      {compiler.leak.value && (
        <ActionButton id="compile.leak" class="plain error">
          Leak
        </ActionButton>
      )}
      <ActionButton id="panel.problems" class={`plain ${tone}`}>
        <Icon name={tone || 'check'} />
        {problems.length > 0 ? countOf(problems.length, 'problem') : 'No problems'}
      </ActionButton>
    </>
  );
}

function Compiling(): JSX.Element | null {
  const { compiler } = useApp();
  const stage = compiler.stage.value;
  const percent = useSignal(0);
  useSignalEffect(() => void (percent.value = Math.round(compiler.progress.value * 100)));
  if (stage === 'idle') return null;
  const atRest = STAGES[stage];
  return (
    <span class={stage === 'failed' ? 'error' : undefined} data-help={compiler.error.value}>
      {atRest ?? `Compiling: ${stage}`}
      {!atRest && <progress aria-label="Compile progress" max={100} value={percent} />}
    </span>
  );
}

function Saving(): JSX.Element {
  const { files, editor } = useApp();
  const [busy, at] = [files.busy.value, files.autosavedAt.value];
  const isKept = at !== undefined && files.storageWarning.value === undefined;
  const help = isKept ? `Autosaved in this browser at ${new Date(at).toLocaleTimeString()}.` : '';
  return (
    <span role="status" aria-label="Save state" data-help={editor.dirty.value ? help : undefined}>
      {busy ?? (editor.dirty.value ? 'Unsaved changes' : 'No unsaved changes')}
      {busy && <progress aria-label={busy} />}
    </span>
  );
}

import { formatProblem } from '@zfx/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Notice } from '../../files/index.js';
import { useApp } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { countOf } from '../widgets/numbers.js';

const MAX_WARNINGS = 200;
const MAX_UNFOLDED = 2;

export function Notices(): JSX.Element {
  const { shell } = useApp();
  return (
    <div class="notices">
      {shell.notices.value.map((notice) => (
        <NoticeCard key={notice} notice={notice} />
      ))}
    </div>
  );
}

function NoticeCard({ notice }: { notice: Notice }): JSX.Element {
  const { shell } = useApp();
  const { kind, title, text, warnings = [] } = notice;
  return (
    <div class={`notice card ${kind}`} role={kind === 'info' ? 'status' : 'alert'}>
      <Icon name={kind} />
      <div>
        <strong>{title}</strong>
        {text && <p>{text}</p>}
        {warnings.length > 0 && (
          <details open={warnings.length <= MAX_UNFOLDED}>
            <summary>{countOf(warnings.length, 'warning')}</summary>
            <ul>
              {warnings.slice(0, MAX_WARNINGS).map((warning) => (
                <li>{formatProblem(warning)}</li>
              ))}
              {warnings.length > MAX_WARNINGS && <li>and {warnings.length - MAX_WARNINGS} more</li>}
            </ul>
          </details>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => shell.dismiss(notice)} />
    </div>
  );
}

/** Strips across the page, for what puts work at risk. */
export function Banners(): JSX.Element {
  const { files } = useApp();
  const [isPutOff, putOff] = useState(false);
  const warning = files.storageWarning.value;
  const left = files.recoverable.value.filter(({ downloaded }) => !downloaded);
  return (
    <>
      {warning && (
        <div class="banner error" role="alert">
          <Icon name="warning" />
          <span>{warning}</span>
          <ActionButton id="file.save">Save now</ActionButton>
        </div>
      )}
      {left.length > 0 && !isPutOff && (
        <div class="banner" role="alert">
          <Icon name="history" />
          <span>A tab was closed with unsaved work: {left.map(({ name }) => name).join(', ')}</span>
          <ActionButton id="file.recover">Recover…</ActionButton>
          <IconButton icon="close" label="Later" onClick={() => putOff(true)} />
        </div>
      )}
    </>
  );
}

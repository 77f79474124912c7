import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../context.js';
import { Name } from '../parts/controls.js';

/** The server cuts a line to this. */
const MAX_LENGTH = 160;

export function Chat(): VNode {
  const { news, typing, t } = useUi();
  const isOpen = typing.value === 'chat' || typing.value === 'teamChat';
  const lines = isOpen ? news.chat.history : news.chat.items;
  return (
    <div class="chat-box" data-open={isOpen}>
      <div role="log" data-hud="chat">
        {lines.value.map(({ key, from, text, isTeam }) => (
          <p key={key} class={from ? 'said' : 'notice'}>
            {isTeam && <small>{t('chat.team')}</small>}
            {from && <Name {...from} />}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {isOpen && <ChatField />}
    </div>
  );
}

function ChatField(): VNode {
  const { game, typing, t } = useUi();
  const field = useRef<HTMLInputElement>(null);
  const hasTeams = game.client.value?.settings?.mode === 'team';
  const team = hasTeams && typing.value === 'teamChat';
  useLayoutEffect(() => field.current!.focus({ preventScroll: true }), []);

  function close(): void {
    if (typing.value !== 'console') typing.value = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    // The key that opened it may still be down.
    if (event.key === 'Enter' && !event.repeat && !event.isComposing) {
      const text = field.current!.value.trim();
      if (text) game.client.value?.say(text, { team });
      close();
    } else if (event.key === 'Tab') {
      event.preventDefault();
      typing.value = team ? 'chat' : 'teamChat';
    }
  }

  return (
    <label class="glass">
      <small>{t(team ? 'chat.team' : 'chat.all')}</small>
      <input
        ref={field}
        type="text"
        maxLength={MAX_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        onKeyDown={onKeyDown}
        onBlur={close}
      />
    </label>
  );
}

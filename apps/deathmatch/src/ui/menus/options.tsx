import { useSignal } from '@preact/signals';
import { saveAsDownload } from '@zfx/assets';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { explain } from '../../strings/index.js';
import { useUi } from '../context.js';
import { toggleConsole } from '../create-ui.js';
import { Button, Switch } from '../parts/controls.js';
import { Panel } from '../parts/screen.js';
import { Bindings } from './bindings.js';
import { Amount, Choice, Flag, NameField } from './setting-rows.js';

const TABS = { game: General, picture: Picture, aim: Aim, bindings: Bindings };
const FILE_NAME = 'coldsnap-settings.txt';

export function Options(): VNode {
  const { panel, settings, strings, t } = useUi();
  const tab = useSignal<keyof typeof TABS>('game');
  const Tab = TABS[tab.value];
  return (
    <Panel
      name="options"
      label={t('menu.settings')}
      first="tab-game"
      onBack={() => (panel.value = undefined)}
      head={(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
        <Button
          key={name}
          id={`tab-${name}`}
          kind="tab"
          isOn={tab.value === name}
          onClick={() => (tab.value = name)}
        >
          {t(`tab.${name}`)}
        </Button>
      ))}
      actions={<Reset />}
    >
      {settings.problems.value.slice(0, 3).map((problem) => {
        const isWhole = strings.has(`error.${problem.code}`);
        const { what, advice } = explain(strings, isWhole ? problem : { code: 'settings/line' });
        return (
          <p key={problem.message} class="note warning">
            {what}. {advice} <code lang="en">{problem.message}</code>
          </p>
        );
      })}
      <Tab />
    </Panel>
  );
}

/** It takes a second press, since nothing brings the settings back. */
function Reset(): VNode {
  const { settings, t } = useUi();
  const isArmed = useSignal(false);
  function press(): void {
    if (isArmed.value) settings.reset();
    isArmed.value = !isArmed.value;
  }
  return (
    <span onFocusOut={() => (isArmed.value = false)}>
      <Button id="reset" onClick={press}>
        {t(isArmed.value ? 'options.resetSure' : 'options.reset')}
      </Button>
    </span>
  );
}

function General(): VNode {
  const ui = useUi();
  const { settings, console, t } = ui;
  const picker = useRef<HTMLInputElement>(null);
  const faults = useSignal<number | undefined>(undefined);

  async function open(): Promise<void> {
    const file = picker.current!.files?.[0];
    if (!file) return;
    try {
      faults.value = console.runFile(new Uint8Array(await file.arrayBuffer()), file.name);
    } catch (error) {
      console.print(`${file.name}: ${String(error)}`, 'warning');
      faults.value = 1;
    }
    if (picker.current) picker.current.value = '';
  }

  return (
    <>
      <NameField />
      <Choice name="language" />
      <Amount name="volume" step={0.05} unit="percent" />
      <Flag name="netGraph" />
      <div class="buttons">
        <Button id="export" onClick={() => saveAsDownload(FILE_NAME, settings.commands.save())}>
          {t('options.export')}
        </Button>
        <Button id="import" onClick={() => picker.current!.click()}>
          {t('options.import')}
        </Button>
        <Button id="console" onClick={() => toggleConsole(ui)}>
          {t('console.title')}
        </Button>
        <input ref={picker} type="file" hidden onChange={() => void open()} />
      </div>
      {faults.value !== undefined && (
        <p class="note" role="status">
          {t('options.imported', { count: faults.value })}
        </p>
      )}
    </>
  );
}

function Picture(): VNode {
  const { game, settings, t } = useUi();
  const isFull = useSignal(document.fullscreenElement !== null);
  const anchor = useRef<HTMLParagraphElement>(null);
  const backend = game.backend.value;

  async function fill(wanted: boolean): Promise<void> {
    const { host } = anchor.current!.getRootNode() as ShadowRoot;
    const change = wanted ? host.parentElement!.requestFullscreen() : document.exitFullscreen();
    // A gamepad's press is no gesture to most browsers, and then the switch stays as it is.
    await change.catch(() => undefined);
    isFull.value = document.fullscreenElement !== null;
  }

  const differs = settings.backend.value !== 'auto' && settings.backend.value !== backend;
  return (
    <>
      <Choice name="quality" />
      <Amount name="fov" step={1} unit="degrees" />
      <Flag name="viewMotion" />
      {document.fullscreenEnabled && (
        <Switch
          id="fullScreen"
          label={t('options.fullScreen')}
          value={isFull.value}
          onChange={(wanted) => void fill(wanted)}
        />
      )}
      <Choice name="backend" />
      <p ref={anchor} class="note">
        {backend && t('options.inUse', { backend: t(`backend.${backend}`) })}{' '}
        {differs && t('options.needsReload')}
      </p>
    </>
  );
}

function Aim(): VNode {
  return (
    <>
      <Amount name="sensitivity" step={0.05} max={4} unit="factor" />
      <Amount name="stickSensitivity" step={0.1} unit="factor" />
      <Flag name="invertY" />
      <Flag name="rumble" />
      <Flag name="leftHanded" />
    </>
  );
}

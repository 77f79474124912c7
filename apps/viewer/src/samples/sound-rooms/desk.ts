import type { Audio, Sound } from '@zfx/audio';
import { TRACKS } from './synth.js';

interface Desk {
  update(seconds: number, room: string | undefined): void;
  showError(message: string): void;
}

/** Of a meter's height, each second. */
const METER_FALL = 1.5;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The mixing desk: a slider and a meter for each bus, the music, and a file of your own. */
export function createDesk(panel: HTMLElement, audio: Audio): Desk {
  const status = element('p', {});
  const alert = element('p', { role: 'alert' });
  const strips = ['master', 'effects', 'ambience', 'music'].map((name) => {
    const bus = audio.bus(name);
    const range = { type: 'range', max: '1', step: '0.01', value: String(bus.volume) };
    const slider = element('input', { ...range, oninput: () => (bus.volume = +slider.value) });
    const meter = element('meter', { ariaLabel: `${name} level`, high: 0.9 });
    const label = element('label', {}, name, slider, meter);
    label.style.cssText = 'display: grid; gap: 0; flex: 1 1 6rem';
    slider.style.width = meter.style.width = '100%';
    return { bus, meter, label };
  });

  const tracks = new Map<string, Sound>();
  const buttons = ['No music', ...Object.keys(TRACKS)].map((name, i) =>
    element('button', { ariaPressed: String(i === 0), onclick: () => choose(name) }, name),
  );
  function choose(name: string): void {
    for (const button of buttons) button.ariaPressed = String(button.textContent === name);
    if (!(name in TRACKS)) return audio.stopMusic();
    const track = tracks.get(name) ?? audio.createSound(TRACKS[name]);
    tracks.set(name, track);
    audio.playMusic(track, { fade: 2 });
  }

  const picker = element('input', { type: 'file', accept: 'audio/*,.ogg,.opus' });
  const stop = element('button', { disabled: true }, 'Stop the loop');
  let chosen: Sound | undefined;
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    alert.textContent = '';
    const sound = await audio.load(file);
    if (sound.error || picker.files?.[0] !== file) return sound.dispose();
    chosen?.dispose();
    audio.play((chosen = sound), { loop: true });
    stop.disabled = false;
  };
  stop.onclick = () => {
    chosen?.dispose();
    picker.value = '';
    stop.disabled = true;
  };

  const help =
    'Best on headphones. Walk with W A S D, drag to turn, and fire with F to hear the room and ' +
    'duck the music. A red line is a sound that comes through a wall.';
  const own = element('label', {}, 'Loop a file', picker);
  panel.append(
    element('p', {}, help),
    status,
    element('div', { className: 'row' }, ...strips.map(({ label }) => label)),
    element('div', { className: 'row' }, ...buttons, own, stop),
    alert,
  );

  return {
    update(seconds, room = 'Doorway') {
      for (const { bus, meter } of strips) {
        meter.value = Math.max(Math.sqrt(bus.level), meter.value - METER_FALL * seconds);
      }
      const text = {
        locked: 'Click or press a key to start the sound.',
        running: `${audio.stats.audible} voices sound.`,
        paused: 'Paused.',
        unavailable: 'This browser has no sound.',
      }[audio.state];
      if (status.textContent !== `${room}. ${text}`) status.textContent = `${room}. ${text}`;
    },
    showError: (message) => void (alert.textContent = message),
  };
}

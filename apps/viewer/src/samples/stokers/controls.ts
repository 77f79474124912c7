import { createAudio, type Sound, type Voice } from '@zfx/audio';
import { buildSound, SOUND_NAMES, type SoundName } from '@zfx/deathmatch-content/sounds';

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), fields));
}

export function addSlider(
  row: HTMLElement,
  name: string,
  min: number,
  max: number,
  value: number,
): HTMLInputElement {
  const label = add(row, 'label', { textContent: `${name} ` });
  return add(label, 'input', {
    type: 'range',
    min: `${min}`,
    max: `${max}`,
    step: 'any',
    value: `${value}`,
  });
}

export function addChoice(
  row: HTMLElement,
  name: string,
  choices: readonly string[],
): HTMLSelectElement {
  const select = add(add(row, 'label', { textContent: `${name} ` }), 'select');
  for (const choice of choices) add(select, 'option', { textContent: choice });
  return select;
}

/** Each sound is synthesised when it is first played. */
export function addSoundBoard(row: HTMLElement, signal: AbortSignal): (name: SoundName) => Voice {
  const audio = createAudio();
  signal.addEventListener('abort', () => audio.dispose());
  const sounds = new Map<SoundName, Sound>();
  const play = (name: SoundName): Voice => {
    if (!sounds.has(name)) {
      const { samples, options } = buildSound(name);
      sounds.set(name, audio.createSound(samples, options));
    }
    return audio.play(sounds.get(name)!);
  };
  const choice = addChoice(row, 'Sound', SOUND_NAMES);
  let voice: Voice | undefined;
  choice.onchange = add(row, 'button', { textContent: 'Play' }).onclick = () => {
    voice?.stop();
    voice = play(SOUND_NAMES[choice.selectedIndex]);
  };
  add(row, 'button', { textContent: 'Stop' }).onclick = () => voice?.stop();
  return play;
}

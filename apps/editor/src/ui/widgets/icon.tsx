import type { JSX } from 'preact';
import { ICONS, type IconName } from './icons.js';

export function Icon({ name }: { name: IconName | undefined }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      {name && <path d={ICONS[name]} />}
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ icon, label, disabled, onClick }: IconButtonProps): JSX.Element {
  return (
    <button class="plain" aria-label={label} data-tip={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

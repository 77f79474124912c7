/** Inputs that take no text. */
const BUTTON_TYPE = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;
const ARROW_KEY = /^(Arrow|Page|Home|End)/;

/** The element that an event is really for, even inside a web component. */
function targetOf(event: Event): Partial<HTMLInputElement> {
  return event.composedPath()[0];
}

/** Whether the event is for something that takes every key. A list does, to find its items. */
export function isForTextField(event: Event): boolean {
  const { localName, type = '', isContentEditable = false } = targetOf(event);
  if (localName === 'input') return !BUTTON_TYPE.test(type);
  return isContentEditable || localName === 'textarea' || localName === 'select';
}

/** Whether the key works the button, link or slider that has the focus. */
export function worksFocusedControl(event: KeyboardEvent): boolean {
  const { localName = '', type } = targetOf(event);
  if (!/^(a|button|input|summary)$/.test(localName)) return false;
  if (ARROW_KEY.test(event.code)) return type === 'range' || type === 'radio';
  return /^(Space|Tab|(Numpad)?Enter)$/.test(event.code);
}

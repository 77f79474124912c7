/** Pixels that a popup keeps from the window's edge. */
const MARGIN = 4;

/** Puts a fixed element at a point; if it would leave the window, its right edge goes to `flipX`. */
export function placePopup(element: HTMLElement, x: number, y: number, flipX = innerWidth): void {
  const { width, height } = element.getBoundingClientRect();
  const left = x + width > innerWidth - MARGIN ? Math.min(flipX, innerWidth - MARGIN) - width : x;
  element.style.left = `${Math.max(MARGIN, left)}px`;
  element.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - height - MARGIN))}px`;
}

/** What `navigator.getGamepads` would list. Its motors note each effect, and then refuse it. */
export function createPad(index, { levels = {}, ...rest } = {}) {
  const effects = [];
  const playEffect = (...effect) => Promise.reject(new Error(`Effect ${effects.push(effect)}`));
  const button = (value = 0) => ({ value, pressed: value > 0.1 });
  return {
    index,
    id: `Pad ${index}`,
    connected: true,
    mapping: 'standard',
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, (_, i) => button(levels[i])),
    vibrationActuator: { playEffect },
    effects,
    ...rest,
  };
}

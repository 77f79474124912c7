import { createInput } from '../src/index.js';

/** An input with no page. `play('+KeyW -KeyW Space')` presses, releases and taps, then polls. */
export function desk(options) {
  let port;
  const source = { device: 'desk', controls: ['Pedal'], connect: (given) => (port = given) };
  const input = createInput({ ...options, sources: [source] });
  function play(script = '') {
    for (const [, sign, control] of script.matchAll(/([+-]?)(\S+)/g)) {
      if (sign !== '-') port.setControl(control, 1);
      if (sign !== '+') port.setControl(control, 0);
    }
    input.poll();
    return summary(input);
  }
  return { input, port, play };
}

/** Names what is held, `+pressed` and `-released`. */
export function summary(input) {
  const names = (query, sign) =>
    input.bindings.actions.flatMap((name) => (input[query](name) ? sign + name : []));
  return [...names('held', ''), ...names('pressed', '+'), ...names('released', '-')].join(' ');
}

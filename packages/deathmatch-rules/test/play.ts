import { teleportCharacter } from '@zfx/movement';
import { createLocalTransport, createSimulator, createVirtualTimeline } from '@zfx/network';
import { createMatch, createMatchClient, createMatchServer } from '../src/index.js';
import { floor } from './level.js';

/** Stands a player on the floor, with no shield. */
export function place({ state }, [x, z], y = 0.01) {
  teleportCharacter(state, [x, y, z]);
  state.shieldUntil = 0;
}

/** Turns a command from an eye to the chest above some feet. */
export function aim(command, eye, feet, height = 1) {
  const [x, y, z] = [feet[0] - eye[0], feet[1] + height - eye[1], feet[2] - eye[2]];
  command.yaw = Math.atan2(-x, -z);
  command.pitch = Math.atan2(y, Math.hypot(x, z));
}

/** A match with no network, past its countdown. The players stand 8 m apart, in a row to the north. */
export function start({ level = floor(), teams = [0, 0], settings = {}, ...options } = {}) {
  const mode = teams[0] ? 'team' : 'deathmatch';
  const match = createMatch({ level, settings: { mode, ...settings }, ...options });
  const players = teams.map((team, i) => match.add({ name: `P${i}`, team }));
  const events = [];
  const run = (seconds) => {
    for (let i = 0; i < Math.round(seconds * 60); i++) match.step();
  };
  run(3.1);
  players.forEach((player, i) => place(player, [0, -8 * i]));
  run(0.1);
  match.onEvent((event) => events.push(structuredClone(event)));
  const pointAt = ({ command, state }, { state: { position } }, height) =>
    aim(
      command,
      [state.position[0], state.position[1] + state.eyeHeight, state.position[2]],
      position,
      height,
    );
  /** One shot, and the time for it to land. */
  const shoot = (shooter, victim, height) => {
    pointAt(shooter, victim, height);
    shooter.command.fire = true;
    match.step();
    shooter.command.fire = false;
    run(0.7);
  };
  const freeze = (shooter, victim) => {
    victim.state.energy = 1;
    shoot(shooter, victim);
  };
  return {
    match,
    players,
    run,
    shoot,
    freeze,
    of: (type) => events.filter((it) => it.type === type),
  };
}

/** A server and its clients in virtual time, with a simulated line to each. */
export function host({
  levels = { floor: floor() },
  conditions = { delay: 0.04 },
  ...options
} = {}) {
  const timeline = createVirtualTimeline();
  const server = createMatchServer({ levels, timeline, seed: 1, ...options });
  const people = [];
  const log = [];
  for (const name of ['open', 'close', 'level', 'end', 'join', 'leave', 'chat', 'fault']) {
    server.on(name, (event) => log.push({ type: name, ...event }));
  }
  const dial = (seed = 0) =>
    createSimulator(createLocalTransport(server.network), { timeline, conditions, seed });
  function join(name, more = {}) {
    const line = dial(people.length);
    const client = createMatchClient({
      transport: line,
      timeline,
      name,
      loadLevel: (it) => levels[it],
      ...more,
    });
    const events = [];
    const person = {
      client,
      line,
      chat: [],
      notices: [],
      input: client.input,
      of: (type) => events.filter((it) => it.type === type),
      get match() {
        return server.matches.get(client.match).current;
      },
      /** As the server has it. */
      get player() {
        return this.match.players.find(({ id }) => id === client.id);
      },
    };
    client.on('event', (event) => events.push(structuredClone(event)));
    client.on('chat', (it) => person.chat.push(it));
    client.on('notice', (it) => person.notices.push(it));
    people.push(person);
    return person;
  }
  /** Frames do not keep step with ticks. */
  function run(seconds, each, frameRate = 50) {
    for (let i = 0; i < Math.round(seconds * frameRate); i++) {
      timeline.advance(1 / frameRate);
      each?.();
      for (const { client } of people) client.update();
    }
  }
  /** Two, past the countdown; the second stands 10 m north of the first. */
  function duel() {
    const pair = [join('Ann'), join('Bob')];
    run(3.8);
    pair.forEach(({ player }, i) => place(player, [0, -10 * i]));
    run(0.6);
    return pair;
  }
  return { server, timeline, log, dial, join, run, duel };
}

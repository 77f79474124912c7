import type { EntityKind } from '../kind.js';
import { doorKinds } from './doors.js';
import { liftKind } from './lift.js';
import { logicKinds } from './logic.js';
import { sceneryKinds } from './scenery.js';
import { switchKinds } from './switches.js';
import { trainKinds } from './trains.js';
import { transportKinds } from './transport.js';
import { triggerKinds } from './triggers.js';

/** The built-in kinds, each with the definition that an editor shows. */
export function entityKinds(): EntityKind[] {
  return [
    ...doorKinds(),
    ...switchKinds(),
    liftKind(),
    ...trainKinds(),
    ...triggerKinds(),
    ...logicKinds(),
    ...transportKinds(),
    ...sceneryKinds(),
  ];
}

import type { VNode } from 'preact';
import { ParlourError } from '../../sdk/index.js';
import { DeadEnd } from '../frame/dead-end.js';
import { KeptOut } from '../frame/kept-out.js';
import { isDenial } from '../kit/denial.js';
import { messageOf } from '../kit/notices.js';

export function NoRoom({ error }: { error: unknown }): VNode {
  if (isDenial(error)) return <KeptOut error={error} />;
  const unknown =
    error instanceof ParlourError && ['NOT_FOUND', 'BAD_REQUEST'].includes(error.code);
  return unknown ? (
    <DeadEnd
      title="There is no such room"
      advice="Check that you have the whole link. A room also goes if its game never starts, or if the host removes it."
    />
  ) : (
    <DeadEnd title="This room could not be opened" advice={messageOf(error)} />
  );
}

import type { VNode } from 'preact';
import type { Room } from '../../../shared/protocol/index.js';
import { pageOf } from '../frame/catalogue.js';
import { DeadEnd } from '../frame/dead-end.js';

/** In place of a waiting room that everyone has left, so that nobody sits down opposite nobody. */
export function Cancelled({ room: { game, seeking } }: { room: Room }): VNode {
  return (
    <DeadEnd
      title={`This ${seeking ? 'quick match' : 'invitation'} was cancelled`}
      advice={`Nobody is waiting for this game of ${pageOf(game).title} any more. You can start one of your own.`}
    />
  );
}

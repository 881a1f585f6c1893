import type { VNode } from 'preact';
import { hasCode } from '../../sdk/failures.js';
import type { ParlourError } from '../../sdk/index.js';

export const needsLogin = (error: unknown): boolean => hasCode(error, 'UNAUTHENTICATED');

/** The site has said no, so asking again at once is of no use. */
export const isDenial = (error: unknown): error is ParlourError =>
  needsLogin(error) || hasCode(error, 'FORBIDDEN');

/** A connection stays whoever it was at its start, so a login counts only after a reload. */
export function AfterLogin({ class: variants = '' }: { class?: string }): VNode {
  return (
    <button type="button" class={`button ${variants}`} onClick={() => location.reload()}>
      I have logged in
    </button>
  );
}

/** In place of a part of the page that the site keeps from this player. */
export function Denial({ error }: { error: ParlourError }): VNode {
  return (
    <div class="row">
      <p class="small muted denial">{error.message}</p>
      {needsLogin(error) && <AfterLogin class="small" />}
    </div>
  );
}

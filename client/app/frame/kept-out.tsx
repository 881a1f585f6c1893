import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { ParlourError } from '../../sdk/index.js';
import { client, root } from '../kit/client.js';
import { AfterLogin, needsLogin } from '../kit/denial.js';
import { loggedOut } from '../kit/identity.js';
import { Link } from '../kit/navigation.js';
import { useStore } from '../kit/store.js';
import { DeadEnd } from './dead-end.js';

/** In place of a room that the server keeps this player from, or of any page if it refuses them. */
export function KeptOut({ error }: { error: ParlourError }): VNode {
  useLayoutEffect(reloadOnReturn, []);
  const everywhere = client.refusal !== null;
  const closed = everywhere ? 'You cannot come in' : 'This room is closed to you';
  const login = client.user ? 'Your login has ended' : 'You need to log in';
  return (
    <DeadEnd title={needsLogin(error) ? login : closed} advice={error.message}>
      {needsLogin(error) && client.user && (
        <p class="muted">Your seats are kept, but a game’s clock runs on.</p>
      )}
      <div class="row">
        {everywhere || needsLogin(error) ? (
          <SiteLink class="primary" />
        ) : (
          <Link to="" class="button primary">
            Find a game in the lobby
          </Link>
        )}
        <button type="button" class="button" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    </DeadEnd>
  );
}

/** Where a site lets guests in, a login that ends would else take a player's seats without a word. */
export function LoggedOut(): VNode | null {
  if (!useStore(loggedOut)) return null;
  return (
    <section class="card row logged-out" role="alert">
      <p>
        <strong>Your login has ended,</strong> so you are a guest here. Log in again to get your
        seats back.
      </p>
      <SiteLink class="small" />
      <AfterLogin class="small" />
    </section>
  );
}

/** Parlour has no login of its own. Under a prefix, the site around it is likely to. */
function SiteLink({ class: variants }: { class: string }): VNode | null {
  if (root.pathname === '/') return null;
  return (
    <a class={`button ${variants}`} href={root.origin}>
      Go to the home page
    </a>
  );
}

/** Back from the site's login, the browser may show this page as it was left. */
function reloadOnReturn(): () => void {
  const reload = ({ persisted }: PageTransitionEvent): void => {
    if (persisted) location.reload();
  };
  addEventListener('pageshow', reload);
  return () => removeEventListener('pageshow', reload);
}

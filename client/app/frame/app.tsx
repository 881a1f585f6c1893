import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { client } from '../kit/client.js';
import { path } from '../kit/navigation.js';
import { useChanges, useStore } from '../kit/store.js';
import { Lobby } from '../lobby/lobby.js';
import { RoomPage } from '../room/room-page.js';
import { DeadEnd } from './dead-end.js';
import { closeDialogs } from './dialog.js';
import './frame.css';
import { Header } from './header.js';
import { KeptOut, LoggedOut } from './kept-out.js';
import { Notices } from './notices.js';

export function App(): VNode {
  const here = useStore(path);
  useChanges(client);
  const main = useRef<HTMLElement>(null);

  // The link that had the focus is gone after a navigation, so reading starts again from the top.
  useLayoutEffect(
    () =>
      path.onChange(() => {
        closeDialogs();
        main.current?.focus({ preventScroll: true });
      }),
    [],
  );

  return (
    <>
      <Header />
      <main ref={main} class="page" tabIndex={-1} data-landing>
        {client.refusal ? (
          <KeptOut error={client.refusal} />
        ) : (
          <>
            <LoggedOut />
            {pageAt(here)}
          </>
        )}
      </main>
      <Notices />
    </>
  );
}

function pageAt(here: string): VNode {
  if (here === '' || here === '/') return <Lobby />;
  const roomId = /^rooms\/([^/]+)\/?$/.exec(here)?.[1];
  if (roomId) return <RoomPage key={roomId} roomId={roomId} />;
  return <DeadEnd title="There is no such page" advice="Check that you have the whole link." />;
}

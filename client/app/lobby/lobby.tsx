import type { VNode } from 'preact';
import { isHeadliner, pagesOf } from '../frame/catalogue.js';
import { PageHeading } from '../frame/focus.js';
import { Connection, usePageTitle } from '../frame/notices.js';
import type { GamePage } from '../kit/game-page.js';
import { client } from '../kit/client.js';
import { Icon } from '../kit/icon.js';
import { Link, roomPath } from '../kit/navigation.js';
import { useTabStatus } from '../kit/notices.js';
import { serverInfo } from '../kit/server-info.js';
import { useStore } from '../kit/store.js';
import './lobby.css';
import { JoinByCode } from './join-by-code.js';
import { LiveRooms } from './live-rooms.js';
import { useOwnGames } from './own-games.js';
import { OwnRooms } from './own-rooms.js';
import { usePolled } from './polling.js';
import { DeniedList } from './room-list.js';

export function Lobby(): VNode {
  const games = useStore(serverInfo)?.games;
  const pages = pagesOf(games ?? []);
  const isFeatured = (page: GamePage, n: number): boolean => n === 0 || isHeadliner(page);
  const { value: own, denial: ownDenial } = useOwnGames();
  const { value: live, denial: liveDenial } = usePolled(() =>
    client.listRooms({ live: true, limit: 30 }),
  );
  const yourTurn = own?.games.find((mine) => mine.yourTurn && !mine.room.next);
  const isOwn = (id: string): boolean => own?.games.some(({ room }) => room.id === id) ?? false;
  useTabStatus(yourTurn ? 'Your turn' : null);
  usePageTitle();

  return (
    <div class="lobby">
      <div class="welcome">
        <div>
          <PageHeading>Pull up a chair.</PageHeading>
          {yourTurn ? (
            <Link to={roomPath(yourTurn.room.id)}>
              A game is waiting for your move <Icon name="next" />
            </Link>
          ) : (
            <p class="muted">Play now, or send a friend a link.</p>
          )}
          <Connection of={client} />
        </div>
        <JoinByCode />
      </div>
      <div class="stack featured">
        {games ? cards(pages.filter(isFeatured)) : <p class="loading muted">Setting the tables…</p>}
      </div>
      <div class="stack tables">
        {own && own.games.length > 0 && <OwnRooms {...own} />}
        {ownDenial && <DeniedList title="Your games" error={ownDenial} />}
        {games && (own ?? ownDenial) && live && (
          <LiveRooms rooms={live.rooms.filter(({ id }) => !isOwn(id))} />
        )}
        {liveDenial && <DeniedList title="Live now" error={liveDenial} />}
      </div>
      <div class="more-games">{cards(pages.filter((page, n) => !isFeatured(page, n)))}</div>
    </div>
  );
}

const cards = (pages: GamePage[]): VNode[] =>
  pages.map((page) => <GameCard key={page.id} page={page} />);

function GameCard({ page }: { page: GamePage }): VNode {
  // A game's time starts with its room, so its view should be here by then. A browser does not try
  // a failed import again, so none is risked during an outage.
  const preload = (): void => {
    if (client.connected) page.loadView().catch(() => undefined);
  };
  return (
    <section class="card game-card" aria-label={page.title}>
      <div class="art" aria-hidden="true">
        <page.Art />
      </div>
      <div class="game-card-body" onPointerDown={preload} onFocusIn={preload}>
        <h2>{page.title}</h2>
        <p class="muted">{page.blurb}</p>
        <page.Start />
      </div>
    </section>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameInfo } from '../../../shared/protocol/index.js';
import { useGameInfo } from '../kit/server-info.js';
import { StartPanel, type WayToStart } from '../kit/start-panel.js';
import { hostRoom, quickMatch, startRoom } from '../kit/start.js';
import { remembered, type Store } from '../kit/store.js';
import { SchemaForm } from './schema-form.js';
import { firstValue, toSend, type Schema } from './schema.js';

/** The ways to start a game in the playground, where the options' fields have their names in code. */
export const AuthorsStart = ({ game }: { game: string }): VNode => (
  <Start game={game} forPlayers={false} />
);

/** The ways to start a game that has a view. */
export const PlayersStart = ({ game }: { game: string }): VNode => <Start game={game} forPlayers />;

function Start({ game, forPlayers }: { game: string; forPlayers: boolean }): VNode | null {
  const info = useGameInfo(game);
  return info ? (
    <Options key={JSON.stringify(info.options)} info={info} forPlayers={forPlayers} />
  ) : null;
}

/** Holds a game's schema and then the options, which are of no use once that schema has changed. */
const memoryOf = (game: string): Store<string> => remembered(`options.${game}`);

function lastUsed(game: string, schema: Schema): unknown {
  const [stored, heading] = [memoryOf(game).value, JSON.stringify(schema)];
  return stored.startsWith(heading) ? JSON.parse(stored.slice(heading.length)) : firstValue(schema);
}

function Options({ info, forPlayers }: { info: GameInfo; forPlayers: boolean }): VNode {
  const { id: game, options: schema, bots, hosted } = info;
  const [value, setValue] = useState(() => lastUsed(game, schema));
  const request = (): { game: string; options: unknown } => {
    const options = toSend(value);
    memoryOf(game).value = JSON.stringify(schema) + JSON.stringify(options);
    return { game, options: options ?? undefined };
  };
  const invite: WayToStart = {
    label: forPlayers ? 'Invite a friend' : 'Start a game',
    listing: 'invitation',
    start: async ({ listed }) => startRoom({ ...request(), listed }),
  };
  const host = (label: string, play: boolean): WayToStart => ({
    label,
    listing: 'invitation',
    start: async ({ listed }) => hostRoom({ ...request(), listed }, { play }),
  });
  const ways: WayToStart[] = [
    ...(hosted ? [host('Host and play', true), host('Host only', false)] : [invite]),
    { label: 'Quick match', listing: 'always', start: async () => quickMatch(request()) },
  ];
  // A host adds bots in the waiting room.
  if (bots && !hosted) {
    ways.push({
      label: 'Play the computer',
      listing: 'solo',
      start: async ({ listed }) => startRoom({ ...request(), listed, bots: { 1: 'medium' } }),
    });
  }
  return (
    <StartPanel game={game} ways={ways}>
      <SchemaForm label="Options" schema={schema} value={value} onChange={setValue} />
    </StartPanel>
  );
}

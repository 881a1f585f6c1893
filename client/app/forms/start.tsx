import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { GameInfo } from '../../../shared/protocol/index.js';
import { Choice } from '../kit/fields.js';
import { LEVELS } from '../kit/levels.js';
import { useOption } from '../kit/options.js';
import { useGameInfo } from '../kit/server-info.js';
import { StartPanel, type WayToStart } from '../kit/start-panel.js';
import { hostRoom, quickMatch, startRoom } from '../kit/start.js';
import { remembered, type Store } from '../kit/store.js';
import { Field, SchemaForm } from './schema-form.js';
import { firstValue, toSend, type Schema } from './schema.js';
import { optionsInWords } from './words.js';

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

/** Has the browser say what is wrong with the first bad field, which may be folded away. */
function reportValidity(fields: HTMLElement | null): boolean {
  const bad = fields?.querySelector<HTMLInputElement>('input:invalid');
  bad?.closest('details')?.setAttribute('open', '');
  return bad?.reportValidity() ?? true;
}

function Options({ info, forPlayers }: { info: GameInfo; forPlayers: boolean }): VNode {
  const { id: game, options: schema, bots, hosted, page } = info;
  const [value, setValue] = useState(() => lastUsed(game, schema));
  const [level, setLevel] = useOption(
    `${game}.level`,
    LEVELS.map(([one]) => one),
    'medium',
  );
  const request = (): { game: string; options: unknown } => {
    const options = toSend(value);
    memoryOf(game).value = JSON.stringify(schema) + JSON.stringify(options);
    return { game, options: options ?? undefined };
  };
  const invite = (label: string): WayToStart => ({
    label,
    listing: 'invitation',
    start: async ({ listed }) => startRoom({ ...request(), listed }),
  });
  const host = (label: string, play: boolean): WayToStart => ({
    label,
    listing: 'invitation',
    start: async ({ listed }) => hostRoom({ ...request(), listed }, { play }),
  });
  const match: WayToStart = {
    label: 'Quick match',
    listing: 'always',
    start: async () => quickMatch(request()),
  };
  const computer: WayToStart = {
    label: 'Play the computer',
    listing: 'solo',
    start: async ({ listed }) => startRoom({ ...request(), listed, bots: { others: level } }),
  };

  function chooseWays(): WayToStart[] {
    // A host adds bots in the waiting room.
    if (hosted) return [host('Host and play', true), host('Host only', false), match];
    if (page?.solo) return [{ ...invite('Play'), listing: 'solo' }];
    const ifBots = bots ? [computer] : [];
    return forPlayers
      ? [...ifBots, invite('Invite a friend'), match]
      : [invite('Start a game'), match, ...ifBots];
  }

  const fields = useRef<HTMLDivElement>(null);
  const checked = (way: WayToStart): WayToStart => ({
    ...way,
    async start(choices) {
      if (reportValidity(fields.current)) await way.start(choices);
    },
  });
  const ways = chooseWays();
  const hasLevel = ways.includes(computer);
  const summary = [...(hasLevel ? [`${level} computer`] : []), ...optionsInWords(schema, value)];
  const form = { label: 'Options', schema, value, onChange: setValue };
  return (
    <StartPanel
      game={game}
      ways={ways.map(checked)}
      summary={forPlayers ? summary.join(' · ') : undefined}
    >
      {forPlayers ? (
        <div ref={fields} class="stack option-fields">
          <Field {...form} friendly />
        </div>
      ) : (
        <SchemaForm {...form} />
      )}
      {hasLevel && (
        <Choice label="The computer’s level" value={level} choices={LEVELS} onChange={setLevel} />
      )}
    </StartPanel>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameInfo } from '../../../shared/protocol/index.js';
import { useGameInfo } from '../kit/server-info.js';
import { StartPanel, type WayToStart } from '../kit/start-panel.js';
import { quickMatch, startRoom } from '../kit/start.js';
import { SchemaForm } from './schema-form.js';
import { firstValue, toSend } from './schema.js';

export function Start({ game }: { game: string }): VNode | null {
  const info = useGameInfo(game);
  return info ? <Options key={JSON.stringify(info.options)} info={info} /> : null;
}

function Options({ info: { id: game, options: schema, bots } }: { info: GameInfo }): VNode {
  const [value, setValue] = useState(() => firstValue(schema));
  const request = (): { game: string; options: unknown } => ({
    game,
    options: toSend(value) ?? undefined,
  });
  const ways: WayToStart[] = [
    { label: 'Start a game', start: async ({ listed }) => startRoom({ ...request(), listed }) },
    { label: 'Quick match', start: async () => quickMatch(request()) },
  ];
  if (bots) {
    ways.push({
      label: 'Play the computer',
      start: async ({ listed }) => startRoom({ ...request(), listed, bots: { 1: 'medium' } }),
    });
  }
  return (
    <StartPanel ways={ways}>
      <SchemaForm label="Options" schema={schema} value={value} onChange={setValue} />
    </StartPanel>
  );
}

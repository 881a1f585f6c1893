import { z } from 'zod';
import type { Game } from '../../shared/game/game.js';
import type { GameInfo } from '../../shared/protocol/index.js';
import { describeFailure } from '../app/failures.js';
import type { Log } from '../app/log.js';

/** What schemas say of themselves, without their ids, on whose clashes zod and OpenAPI throw. */
class Descriptions extends z.core.$ZodRegistry<z.GlobalMeta> {
  override _map = z.globalRegistry._map;

  override get(schema: z.core.$ZodType): z.GlobalMeta | undefined {
    const meta = super.get(schema);
    return meta?.id === undefined ? meta : { ...meta, id: undefined };
  }
}

export const descriptions = new Descriptions();

/** A game whose schema has no JSON form can still be played, so that schema allows anything. */
export function jsonSchemaOf(
  game: Game,
  part: 'options' | 'action' | 'signals',
  schema: z.ZodType,
  log: Pick<Log, 'warn'>,
): GameInfo['options'] {
  try {
    return {
      ...z.toJSONSchema(schema, {
        io: 'input',
        unrepresentable: 'any',
        metadata: descriptions,
      }),
    };
  } catch (error) {
    const cause = describeFailure(error);
    log.warn({ game: game.id, cause }, `"${part}" has no JSON Schema, so /info gives an empty one`);
    return {};
  }
}

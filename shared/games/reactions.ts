import { z } from '../game/index.js';

const schema = z.enum(['applause', 'laughter', 'surprise', 'sympathy', 'love', 'good-game']);

export type Reaction = z.infer<typeof schema>;

/** The signals of the built-in games. They are fixed and kind, so nobody has to moderate them. */
export const reactions = { schema, from: 'anyone' } as const;

import type { ActionOf, Game, ViewOf } from '../../shared/game/game.js';

/** Gives the view as an action will leave it. The `seat` is `null` only in an open room. */
type PredictFunction<G extends Game> = {
  // As a method, it lets what predicts one game be kept beside what predicts others.
  predict(
    view: ViewOf<G>,
    action: ActionOf<G>,
    context: { seat: number | null; now: number },
  ): ViewOf<G>;
}['predict'];

/** What plays an action ahead of the server: a game that has no `view`, or a function. */
export type Predict<G extends Game = Game> = G | PredictFunction<G>;

/** It may change what it is given. It throws, or gives `undefined`, if it foresees nothing. */
export type Predictor = PredictFunction<Game>;

export function toPredictor(predict: Predict): Predictor {
  if (typeof predict === 'function') return predict;
  if (!isGame(predict)) throw new TypeError('"predict" must be a game or a function.');
  if (predict.view) {
    throw new TypeError(
      `${predict.id} has a "view", so its rules cannot predict. Give "predict" a function.`,
    );
  }
  return (state, action, { seat, now }) => {
    if (predict.finished(state)) return undefined;
    const mover = seat ?? [predict.turn?.(state) ?? []].flat()[0] ?? 0;
    const outcome = predict.act(state, predict.action.parse(action), { seat: mover, now });
    return 'state' in outcome ? outcome.state : undefined;
  };
}

const isGame = (value: Partial<Game> | null): boolean => typeof value?.act === 'function';

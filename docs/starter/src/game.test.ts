import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkGame, startGame, type Play } from 'parlour/testing';
import { game } from './game.js';
import { bot } from './index.js';

/** A game in which the seats have taken turns to drop discs into these columns. */
function after(columns: string): Play<typeof game> {
  const play = startGame(game);
  for (const column of columns) play.act(play.state.turn, { column: Number(column) });
  return play;
}

test('four in a row win, in any direction', () => {
  for (const columns of ['0011223', '0101010', '01122323363', '65544343303']) {
    assert.deepEqual(after(columns).result, { winners: [0] });
  }
});

test('a move out of turn, or into a full column, is refused', () => {
  assert.throws(() => after('3').act(0, { column: 3 }), { code: 'NOT_YOUR_TURN' });
  assert.throws(() => after('333333').act(0, { column: 3 }), { code: 'ILLEGAL_ACTION' });
});

test('the bot blocks three in a row', () => {
  const view = after('01010').view(1);
  assert.deepEqual(bot({ view, seat: 1, level: 'hard' }), { column: 0 });
});

// The checker makes up its own moves. It fails if a rule throws, changes its input or is not repeatable.
test('random games find no fault, and all of them end', () => {
  const { games, finished } = checkGame(game);
  assert.equal(finished, games);
});

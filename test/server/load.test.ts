/** @module-tag slow */
import { expect, test } from 'vitest';
import { longGame } from '../../server/commands/load/long-games.js';
import { startApp } from '../support/app.js';
import { freePort, runCli } from '../support/server.js';

test('the moves that it reports are the moves that the server stored', async () => {
  const { url } = await startApp({ rateLimit: false });
  const run = runCli(['load', url, '--rooms=3', '--spectators=1', '--seconds=2']);
  expect(await run.exited).toBe(0);
  expect(run.output).toContain('3 rooms, 9 connections');
  expect(run.output).toMatch(/p50 [\d.]+ ms, p90 [\d.]+ ms, p99 [\d.]+ ms/);
  const [, moves] = /(\d+) moves in/.exec(run.output);
  expect(await (await fetch(`${url}/metrics`)).text()).toContain(
    `parlour_actions_total ${moves}\n`,
  );
});

test('a missing or rate-limited server gets one sentence', async () => {
  const nowhere = `http://127.0.0.1:${await freePort()}/`;
  const missing = runCli(['load', nowhere]);
  const limited = runCli(['load', (await startApp()).url, '--rooms=500']);
  expect([await missing.exited, await limited.exited]).toEqual([1, 1]);
  expect(missing.output).toBe(`No Parlour answers at ${nowhere}.\n`);
  expect(limited.output).toContain('--no-rate-limit');
});

test('its games are long, and end at different times', () => {
  const lengths = Array.from({ length: 64 }, (_, number) => longGame(number).length);
  expect(Math.min(...lengths)).toBeGreaterThan(30);
  expect(new Set(lengths).size).toBeGreaterThan(10);
});

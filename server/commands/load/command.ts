import { Command } from 'commander';
import type { LoadFlags } from './run.js';
import { webAddress, wholeNumber } from '../flags.js';

export const loadCommand = new Command('load')
  .description('play many Kalah games on a server of yours, and report its speed')
  .argument('<url>', 'the server, best started with --no-rate-limit', webAddress)
  .option('--rooms <count>', 'games at a time', wholeNumber(1, 100_000), 100)
  .option('--spectators <count>', 'viewers in each room', wholeNumber(0, 100_000), 0)
  .option('--seconds <count>', 'how long to play', wholeNumber(1, 86_400), 10)
  .option(
    '--rate <moves>',
    'moves a second in all (default: as many as it takes)',
    wholeNumber(1, 1_000_000),
  )
  .action(async (url: string, flags: LoadFlags) => {
    // Only this command needs the SDK, so a server does not load it.
    const { runLoad } = await import('./run.js');
    await runLoad(url, flags);
  });

import { contest, cpuPerMove, ratios } from '../contest.js';
import { endlessTable, movesEach, several } from '../tables.js';

const collect = () => ({ type: 'collect', points: 1 });

const aged = (entries) => ({
  name: 'Parlour',
  variant: entries,
  // At the rate that a connection is allowed, the long histories would take minutes to write.
  limits: false,
  async prepare(server) {
    const tables = await several(100, () => endlessTable(server, { id: 'mario' }, collect));
    await movesEach(tables, entries);
    return tables;
  },
});

export async function history() {
  const by = await contest([aged(500), aged(5000)], (tables) => movesEach(tables, 5), {
    slices: 8,
    warmUps: 0,
  });
  return {
    '5,000 entries a room against 500: CPU per move, ratio': ratios(
      by(cpuPerMove, 5000),
      by(cpuPerMove, 500),
    ),
  };
}

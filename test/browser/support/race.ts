import { sdk } from '../../support/sdk.js';
import { button } from './frame.js';

/** A race with nothing in the way, whose host is a program in the first seat. */
export async function shortRace({ url }) {
  const client = sdk(url);
  const { id } = await client.create({ game: 'mario-race', options: { length: 64 }, code: true });
  const host = await client.join(id, { as: 'player', name: 'Cy' });
  return { host, link: `${url}/rooms/${id}` };
}

export async function sitDown(page) {
  await button(page, 'Take a seat').click();
  await page.getByText('(you)').waitFor();
}

export const secondsOf = ({ time }) => `${(time / 1000).toFixed(2)} s`;

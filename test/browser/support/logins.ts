import { openPage } from '../../support/browser.js';
import { CALM } from '../../support/kalah-page.js';
import { authenticate } from '../../support/users.js';

/** The test users' `authenticate`, with the credential in a cookie. */
export const byCookie = ({ headers }) =>
  authenticate({ credential: /session=([\w-]+)/.exec(headers.cookie ?? '')?.[1] });

/** A cookie is for all ports of its host. */
export const logIn = (page, name) =>
  page
    .context()
    .addCookies([{ name: 'session', value: `key-of-${name}`, url: 'http://127.0.0.1' }]);

export const logOut = (page) => page.context().clearCookies();

export async function openAs(name, url, device) {
  const page = await openPage('about:blank', { ...CALM, ...device });
  await logIn(page, name);
  await page.goto(url);
  return page;
}

export const ownName = (page) => page.getByRole('button', { name: 'Your name' });

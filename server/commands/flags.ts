import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_DATABASE } from '../store/open.js';

export const databaseFlag = (): Option =>
  new Option('--database <location>', 'a SQLite file, or a postgres:// URL')
    .env('DATABASE_URL')
    .default(DEFAULT_DATABASE);

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

/** Ends in a slash, so that a path prefix survives when links are built on it. */
export function webAddress(text: string): string {
  const url = URL.parse(text);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InvalidArgumentError('Use an address that starts with http:// or https://.');
  }
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

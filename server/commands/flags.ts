import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_DATABASE } from '../store/open.js';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** An option that ignores the spaces around its value. A blank value stands for the default. */
export function setting<Value>(
  flags: string,
  description: string,
  read: (text: string) => Value,
  fallback: Value,
): Option {
  return new Option(flags, description)
    .default(fallback, fallback === '' ? 'none' : undefined)
    .argParser((text) => (text.trim() ? read(text.trim()) : fallback));
}

export const databaseFlag = (): Option =>
  setting(
    '--database <location>',
    'a SQLite file, or a postgres:// URL',
    pathOrUrl,
    DEFAULT_DATABASE,
  ).env('DATABASE_URL');

/** Lowers the scheme, since ioredis would take `REDISS://` for a connection without TLS. */
export const pathOrUrl = (text: string): string =>
  text.replace(/^\w+:\/\//, (scheme) => scheme.toLowerCase());

/** Takes an IPv6 address in brackets too. After its `%` comes an interface, whose case matters. */
export const hostAddress = (text: string): string =>
  text.replace(/^\[(.+)\]$/, '$1').replace(/^[^%]+/, (address) => address.toLowerCase());

export function oneOf(choices: string[]): (text: string) => string {
  return (text) => {
    const choice = text.trim().toLowerCase();
    if (choices.includes(choice)) return choice;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
  };
}

export const logLevel = oneOf(LOG_LEVELS);

export const isWhole = (text: string): boolean => /^\d+$/.test(text.trim());

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (isWhole(text) && Number(text) >= min && Number(text) <= max) return Number(text);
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

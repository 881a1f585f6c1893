import { readFileSync } from 'node:fs';
import { tool } from './project.js';

/** The code blocks of a page of the docs. One that begins with a comment has that for its `name`. */
export function blocksOf(page) {
  const markdown = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return [...markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({
    language,
    text,
    name: /^ ?(?:\/\/|\/\*|<!--) (\S+)/.exec(text)?.[1],
  }));
}

const blocks = blocksOf('guide.md');
const change = blocks.findIndex(({ language }) => language === 'diff');
const filesOf = (some) => some.filter(({ name }) => name);

/** The files that the guide shows before it changes the state's shape, and after. */
export const firstFiles = filesOf(blocks.slice(0, change));
export const laterFiles = filesOf(blocks.slice(change + 1));

export function applyChange(text) {
  const hunks = blocks[change].text.split('@@\n').slice(1);
  return hunks.reduce((changed, hunk) => {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^[ -]/gm, '');
    if (changed.split(before).length !== 2) throw new Error(`Not found just once:\n${before}`);
    return changed.replace(before, hunk.replace(/^-.*\n/gm, '').replace(/^[ +]/gm, ''));
  }, text);
}

/** A guide's `npx` command that ends in this way, to be run with the checkout's tools. */
export function command(ending, among = blocks) {
  const block = among.find(
    ({ language, text }) => language === 'sh' && text.endsWith(`${ending}\n`),
  );
  const [, name, ...args] = block.text.trim().split(' ');
  return [tool(name), ...args];
}

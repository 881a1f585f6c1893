import fc from 'fast-check';
import { expect, test } from 'vitest';
import { brokenNameRule, cutName, initialOf, tidyName } from '../../../shared/protocol/names.js';
import { cutText } from '../../../shared/protocol/text.js';
import { FAMILY, INVISIBLE_NAMES, LONGEST_EMOJI, WHOLE_NAMES } from '../../support/names.js';

const piece = fc.oneof(
  fc.constantFrom(...WHOLE_NAMES, ...INVISIBLE_NAMES, ' ', '\t', '\u0301'),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const typed = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));

test('tidying twice changes nothing, so the page and the server agree', () => {
  fc.assert(
    fc.property(typed, (text) => void expect(tidyName(tidyName(text))).toBe(tidyName(text))),
    { examples: [['\u200B \uFEFFAnn'], ['Ann\uFEFF \u200B']] },
  );
});

test('any 40 code points without a control character are a name', () => {
  fc.assert(
    fc.property(typed, (text) => {
      const name = [...text.replace(/\p{Cc}/gu, '')].slice(0, 40).join('');
      expect(brokenNameRule(tidyName(name))).toBeNull();
    }),
  );
});

test.for(['x', 'e\u0301', '🇳🇿', 'น้ำ', FAMILY, LONGEST_EMOJI])('%s is cut as one', (character) => {
  expect(cutName(character.repeat(41))).toBe(character.repeat(40));
  expect(cutName(character.repeat(41), 4)).toBe(character.repeat(36));
  expect(cutText(character.repeat(3), character.length * 3 - 1)).toBe(character.repeat(2));
  expect(initialOf(`\u200B\u3164${character}y`)).toBe(character);
});

export const FAMILY = '👨‍👩‍👧‍👦';
export const LONGEST_EMOJI = '👩🏻‍❤️‍💋‍👨🏼';

/** Each holds a character that is invisible or no letter by itself. */
export const WHOLE_NAMES = [
  FAMILY,
  '🇳🇿',
  '🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}',
  '1\uFE0F\u20E3',
  'علی\u200Cرضا',
  'ශ්\u200Dරී',
  'അവന്\u200D',
  'श्रद्धा',
  'น้ำผึ้ง',
  '葛\u{E0100}城',
  'Zoe\u0308',
];

export const INVISIBLE_NAMES = [
  ...'\u200B\u2060\uFEFF\u3164\u2800\u00AD\uFE0F\u200E\u202E\u2067\u061C\u115F\uFFA0\u{E0067}',
  '\u200B \t\u200D\u3000',
];

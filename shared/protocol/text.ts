const segmenter = new Intl.Segmenter();

/** What a reader takes for characters: a letter with its accents is one, and so is an emoji. */
export const graphemesOf = (text: string): string[] =>
  Array.from(segmenter.segment(text), ({ segment }) => segment);

/** The longest start of a text that ends between graphemes and has at most this `length`. */
export const cutText = (text: string, length: number): string =>
  text.slice(0, segmenter.segment(text).containing(length)?.index);

/** Someone's text, for an error message that names it. */
export const quoted = (text: string): string => JSON.stringify(cutText(text, 64));

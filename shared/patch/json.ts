import { copyJson } from './copy.js';
import { fromJson, toJson } from './operation.js';

/** JSON that is no longer than this costs less to send and store whole than to compare. */
const SMALL_LENGTH = 512;

/** A value that never changes, and its text. Each is made from the other when first needed. */
export class Json {
  #value: unknown;
  #text: string | undefined;
  readonly small: boolean;

  private constructor(value: unknown, text?: string) {
    this.#value = value;
    this.#text = text;
    this.small = text !== undefined && text.length <= SMALL_LENGTH;
  }

  static ofText(text: string): Json {
    return new Json(undefined, text);
  }

  /** Nobody may change the value from now on. */
  static ofValue(value: unknown): Json {
    return new Json(value ?? null);
  }

  /** Shared by all who ask. Whoever may change it needs a `copy`. */
  get value(): unknown {
    // Keeping a small one would cost the garbage collector more than parsing it again does.
    if (this.small) return fromJson(this.text);
    if (this.#value === undefined) this.#value = fromJson(this.text);
    return this.#value;
  }

  get text(): string {
    return (this.#text ??= toJson(this.#value));
  }

  copy(): unknown {
    return this.small ? this.value : copyJson(this.value);
  }
}

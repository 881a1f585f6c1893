/** Freezes a value all the way down, so that a rule that changes its input throws. */
export function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

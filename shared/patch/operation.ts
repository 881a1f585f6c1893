/** One step of a JSON Patch (RFC 6902). */
export type Operation =
  { op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };

/** A key as one step of a path (RFC 6901). */
export const escapeKey = (key: string): string =>
  /[~/]/.test(key) ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key;

export const unescapeKey = (step: string): string =>
  step.includes('~') ? step.replaceAll('~1', '/').replaceAll('~0', '~') : step;

/** The operations as JSON, without the brackets of their list. */
export function writeOperations(operations: Operation[]): string {
  return operations
    .map((operation) => {
      const start = `{"op":"${operation.op}","path":${JSON.stringify(operation.path)}`;
      return operation.op === 'remove'
        ? `${start}}`
        : `${start},"value":${toJson(operation.value)}}`;
    })
    .join();
}

export const fromJson: (text: string) => unknown = JSON.parse;

const stringify: (value: unknown) => string | undefined = JSON.stringify;

/** What has no JSON is `null`, as it is in a list. */
export const toJson = (value: unknown): string => stringify(value) ?? 'null';

import { expect, onTestFinished, test, vi } from 'vitest';
import { Digest } from '../../../client/app/reactions/digest.js';

function digestWith(pace) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const reports = [];
  return { reports, digest: new Digest(pace, (cheers) => reports.push(cheers)) };
}

test('a flood is reported at a steady pace, with each reaction counted once', () => {
  const { digest, reports } = digestWith({ everyMs: 1000, keepMs: 0 });
  for (let n = 0; n < 2500; n++) {
    digest.add('crowd', 'love');
    vi.advanceTimersByTime(1);
  }
  vi.runAllTimers();
  expect(reports.map(([cheer]) => cheer?.count)).toEqual([1, 999, 1000, 500, undefined]);
});

test('whoever keeps sending neither moves up nor keeps an old reaction alive', () => {
  const { digest, reports } = digestWith({ everyMs: 100, keepMs: 250 });
  digest.add(0, 'love');
  digest.add('crowd', 'love');
  digest.add(1, 'surprise');
  for (let n = 0; n < 5; n++) {
    digest.add(0, 'laughter');
    vi.advanceTimersByTime(100);
  }
  expect(reports[2].map(({ sender }) => sender)).toEqual([1, 0, 'crowd']);
  expect(reports.at(-1)).toEqual([{ sender: 0, reactions: ['laughter'], count: 5 }]);
});

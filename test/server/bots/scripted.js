// A bot whose view says what it does. Its action tells how many moves it saw.
const sleepOn = (gate, ms) => Atomics.wait(gate, 0, 0, ms);

export function bot({ view: { does, channel, moves } }) {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const test = new BroadcastChannel(channel);
  test.postMessage(gate);
  test.close();
  if (does === 'throw') throw new Error('The bot threw.');
  if (does === 'think') sleepOn(gate, 300);
  if (does === 'wait') sleepOn(gate, Infinity);
  return { saw: does === 'cheat' ? -1 : moves.length };
}

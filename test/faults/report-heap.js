// Loaded into a server by heap.test.ts: answers each message with the size of the live heap.
process.on('message', () => {
  globalThis.gc();
  globalThis.gc();
  process.send(process.memoryUsage().heapUsed);
});

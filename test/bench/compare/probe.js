// Loaded into every server, so that all are measured the same way.
process.on('message', (question) => {
  if (question === 'memory') {
    globalThis.gc();
    globalThis.gc();
    const { rss, heapUsed, external } = process.memoryUsage();
    process.send({ rss, heap: heapUsed + external });
  } else {
    const { user, system } = process.cpuUsage();
    process.send(user + system);
  }
});
process.on('disconnect', () => process.exit());

// Loaded into every server, so that all are measured the same way.
process.on('message', (question) => {
  if (question === 'memory') {
    globalThis.gc();
    globalThis.gc();
    process.send(process.memoryUsage.rss());
  } else {
    const { user, system } = process.cpuUsage();
    process.send(user + system);
  }
});
process.on('disconnect', () => process.exit());

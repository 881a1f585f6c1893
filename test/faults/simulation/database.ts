/** A server's way to the shared database, on which anything may be slow, fail or half happen. */
export function unreliableDatabase(world, time) {
  const { clock, dice, database } = world;
  const travel = () => clock.sleep(world.fault('slow database', 4) ? dice.roll(50, 900) : 1);
  const arrive = () => travel().then(() => new Promise(time.soon));
  const fail = () => arrive().then(() => Promise.reject(new Error('A simulated failure.')));

  async function commit(changes) {
    const results = await database.write(changes);
    changes.forEach(({ append, create }, index) => {
      if (!results[index]) return world.count('write turned down');
      world.failover.note(changes[index]);
      if (create) world.stored.set(create.header.id, 0);
      if (append) world.stored.set(append.roomId, append.entry.seq);
      if (append?.entry.actionId) world.applied.add(JSON.parse(append.entry.actionId));
    });
    return results;
  }

  return {
    inList: database.inList,

    async query(sql, parameters) {
      await travel();
      if (world.outage || world.fault('failed read', 3)) return fail();
      const rows = await database.query(sql, parameters);
      await arrive();
      return rows;
    },

    async write(changes) {
      await travel();
      if (world.outage || world.fault('failed write', 4)) return fail();
      if (world.fault('late commit', 4)) {
        clock.after(dice.roll(5, 2000), () => commit(changes));
        return fail();
      }
      if (world.fault('failure after a commit', 5)) {
        await commit(changes.filter(() => dice.chance(80)));
        return fail();
      }
      const results = await commit(changes);
      await arrive();
      return results;
    },
  };
}

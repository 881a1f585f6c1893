/** Whether a change builds on the one before it in the same commit. */
const buildsOn = ({ append }, index, changes) =>
  append !== undefined && append.baseTag === changes[index - 1]?.append?.entry.tag;

/** A server's way to the shared database, on which anything may be slow, fail or half happen. */
export function unreliableDatabase(world, time) {
  const { clock, dice, database } = world;
  const travel = () => clock.sleep(world.fault('slow database', 4) ? dice.roll(50, 900) : 1);
  const arrive = () => travel().then(() => new Promise(time.soon));
  const fail = () => arrive().then(() => Promise.reject(new Error('A simulated failure.')));

  async function commit(changes) {
    const results = await database.write(changes);
    changes.forEach(({ append, create }, index) => {
      const shared = buildsOn(changes[index], index, changes);
      if (!results[index]) {
        if (shared && results[index - 1]) world.count('shared commit turned down midway');
        if (shared && world.failover.isLost(changes[index - 1].append.baseTag)) {
          world.count('shared commit on a lost entry');
        }
        return world.count('write turned down');
      }
      world.failover.note(changes[index], shared);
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
      if (rows[0]?.earlier) world.count('load from patches');
      await arrive();
      return rows;
    },

    async write(changes) {
      const countShared = (name) => changes.some(buildsOn) && world.count(name);
      countShared('shared commit');
      await travel();
      if (world.outage || world.fault('failed write', 4)) {
        countShared('failed shared commit');
        return fail();
      }
      if (world.fault('late commit', 4)) {
        countShared('late shared commit');
        clock.after(dice.roll(5, 2000), () => commit(changes));
        return fail();
      }
      if (world.fault('failure after a commit', 5)) {
        const some = changes.filter(() => dice.chance(80));
        const results = await commit(some);
        const stored = (index) => results[some.indexOf(changes[index])];
        const cut = (change, n) => buildsOn(change, n, changes) && stored(n - 1) && !stored(n);
        if (changes.some(cut)) world.count('partial shared commit');
        return fail();
      }
      const results = await commit(changes);
      await arrive();
      return results;
    },
  };
}

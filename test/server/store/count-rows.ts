const COUNTS = ['rooms', 'entries', 'owners'].map(
  (table) => `(SELECT count(*) FROM ${table}) AS ${table}`,
);

/** With those of deleted rooms, which a store never shows. */
export const countRows = async (database) => (await database.query(`SELECT ${COUNTS}`, []))[0];

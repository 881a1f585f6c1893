import { useEffect, useState } from 'preact/hooks';
import { TOKEN_LENGTH } from '../../../shared/protocol/index.js';
import type { Client, LiveRoom } from '../../sdk/index.js';
import { client, connectAs } from '../kit/client.js';
import { showError } from '../kit/notices.js';

/** Made from the player's own token, so that a reload or a carried key finds the same seats. */
const tokenOf = (standIn: number): string =>
  `${standIn}-${client.token}`.slice(0, TOKEN_LENGTH.max);

/**
 * The same room through further connections, each a player of its own to the server. The last has
 * no seat and sees what a spectator does; when it takes one, another is added.
 */
export function useStandIns(roomId: string): LiveRoom[] {
  const [rooms, setRooms] = useState<LiveRoom[]>([]);

  useEffect(() => {
    const clients: Client[] = [];
    let stopped = false;

    async function add(): Promise<void> {
      const standIn = connectAs(tokenOf(clients.length + 1));
      clients.push(standIn);
      const room = await standIn.join(roomId, { as: 'returning' });
      setRooms((earlier) => [...earlier, room]);
      await untilSeated(room);
      if (!stopped) await add();
    }

    add().catch((error: unknown) => {
      if (!stopped) showError(error);
    });
    return () => {
      stopped = true;
      for (const standIn of clients) standIn.close();
    };
  }, [roomId]);

  return rooms;
}

function untilSeated(room: LiveRoom): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (room.seat !== null) resolve();
    };
    room.onChange(check);
    check();
  });
}

import { Argument } from 'commander';

const UUID = /([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})/;

/** Finds the id in what was pasted, even if a line break fell into it. Other text names no room. */
function readRoomId(pasted: string): string {
  const parts = UUID.exec(pasted.toLowerCase().replace(/\s/g, ''));
  return parts ? parts.slice(1).join('-') : pasted.trim();
}

export const roomIdArgument = (): Argument =>
  new Argument('<room-id>', 'the room’s id, or its link').argParser(readRoomId);

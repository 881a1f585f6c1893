export const bot = ({ level, now }) => ({ say: level, thoughtAt: now });
